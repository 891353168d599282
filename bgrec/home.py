"""The data folder. Nothing in it records where it is, so it can be moved or copied."""

import os
import secrets
import tempfile
from pathlib import Path


def secret_key(home: Path) -> str:
    """The site's key, made on first use and readable by its owner alone."""
    path = home / "secret-key"
    if not path.exists():
        handle, draft = tempfile.mkstemp(dir=home)
        with os.fdopen(handle, "w") as file:
            file.write(secrets.token_urlsafe(50))
        # Renamed into place, so that a process starting alongside never reads half a key.
        Path(draft).replace(path)
    return path.read_text().strip()
