"""Reading settings from the environment. A wrong one is refused, without repeating what may be a secret."""

import os
from collections.abc import Collection
from importlib.util import find_spec
from pathlib import Path
from typing import Any
from urllib.parse import SplitResult, parse_qsl, urlsplit

import environ

from bgrec.shared.errors import Refused

MIN_KEY_LENGTH, MIN_KEY_VARIETY = 50, 5  # as `check --deploy` asks
NEW_KEY = 'Make one with: python3 -c "import secrets; print(secrets.token_urlsafe(50))"'
S3_OPTIONS = {"endpoint_url", "region_name", "addressing_style"}


def text(name: str, default: str = "") -> str:
    return os.environ.get(name, "").strip() or default


def number(name: str, default: int, *, least: int) -> int:
    value = text(name, str(default))
    if not (value.isdecimal() and int(value) >= least):
        raise Refused(f"Set {name} to a whole number, {least} or more.")
    return int(value)


def choice(name: str, choices: list[str]) -> str:
    """The first is the default."""
    if (value := text(name, choices[0]).lower()) not in choices:
        raise Refused(f"Set {name} to one of: {', '.join(choices)}.")
    return value


def site_url() -> SplitResult | None:
    example = "https://games.example.org"
    url = _url("SITE_URL", ["http", "https"], example)
    if url and (not url.hostname or url.path.strip("/") or url.query or url.fragment or url.username):
        raise Refused(f"Set SITE_URL to the site's address with no path, such as {example}")
    return url


def given_secret_key(*, required: bool) -> str:
    key = text("SECRET_KEY")
    if required and (len(key) < MIN_KEY_LENGTH or len(set(key)) < MIN_KEY_VARIETY):
        raise Refused(
            f"A site with SITE_URL needs SECRET_KEY: {MIN_KEY_LENGTH} random characters or more, "
            f"the same on every machine. {NEW_KEY}"
        )
    return key


def database() -> dict[str, Any] | None:
    example = "postgres://user:password@host/name"
    if not (url := _url("DATABASE_URL", ["postgres", "postgresql"], example)):
        return None
    config = environ.Env.db_url_config(text("DATABASE_URL"))
    if not url.path.strip("/"):
        raise Refused(f"End DATABASE_URL with the database's name, as in {example}")
    return config


def redis_url() -> str:
    example = "redis://host:6379/0"
    url = _url("REDIS_URL", ["redis", "rediss"], example)
    if url and not (url.hostname and (url.path.strip("/") or "0").isdecimal()):
        raise Refused(f"Give REDIS_URL a host and a database number, as in {example}")
    return text("REDIS_URL")


def mail() -> dict[str, Any]:
    schemes = ["smtp", "smtps", "smtp+tls", "smtp+ssl"]
    _url("EMAIL_URL", schemes, "smtp+tls://user:password@host:587")
    return environ.Env.email_url_config(text("EMAIL_URL", "dummymail://"))


def storage_folder() -> Path | None:
    value = text("STORAGE_URL")
    if not value or value.startswith("s3://"):
        return None
    # Never made here: a mistyped or unmounted share would quietly become this machine's own folder.
    if not (Path(value).is_absolute() and os.path.isdir(value)):  # noqa: PTH112, which raises if forbidden
        raise Refused("Set STORAGE_URL to the full path of a folder that exists, or to s3://bucket/prefix")
    return Path(value)


def bucket() -> dict[str, Any] | None:
    if not text("STORAGE_URL").startswith("s3://"):
        return None
    url = urlsplit(text("STORAGE_URL"))
    options = dict(parse_qsl(url.query))
    if not url.hostname or url.username or options.keys() - S3_OPTIONS:
        raise Refused(
            f"Set STORAGE_URL to s3://bucket/prefix, with no options but {', '.join(sorted(S3_OPTIONS))}. "
            "The credentials go in AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY."
        )
    if not find_spec("storages"):
        raise Refused('STORAGE_URL names a bucket, so install bgrec with its extra: pip install ".[s3]"')
    options |= {"bucket_name": url.netloc, "location": url.path.strip("/")}
    return {
        "BACKEND": "storages.backends.s3.S3Storage",
        # Past max_memory_size, a file that is being read waits on disk.
        "OPTIONS": {**options, "file_overwrite": False, "max_memory_size": 2**23},
    }


def secrets() -> list[str]:
    """What must never reach a log."""
    urls = (urlsplit(text(name)) for name in ["DATABASE_URL", "REDIS_URL", "EMAIL_URL"])
    values = [*map(text, ["SECRET_KEY", "BGG_TOKEN", "AWS_SECRET_ACCESS_KEY"]), *(u.password for u in urls)]
    return [value for value in values if value]


def _url(name: str, schemes: Collection[str], example: str) -> SplitResult | None:
    if not text(name):
        return None
    try:
        url = urlsplit(text(name))
        if url.scheme in schemes and url.port != 0:
            return url
    except ValueError:
        pass
    escapes = " In a password, write / ? # @ as %2F %3F %23 %40." if "password" in example else ""
    raise Refused(f"{name} should look like “{example}”.{escapes}")
