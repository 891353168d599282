"""The site's settings, cut off from any real site that the environment points at."""

import atexit
import os
import shutil
import tempfile

from tests.services import SITE_VARIABLES

os.environ["BGREC_HOME"] = tempfile.mkdtemp(prefix="bgrec-tests-")
atexit.register(shutil.rmtree, os.environ["BGREC_HOME"], ignore_errors=True)
for name in SITE_VARIABLES:
    os.environ.pop(name, None)

# Set by tests/__main__.py for its second pass. Each xdist worker has a Redis database of its own.
if "TEST_DATABASE_URL" in os.environ:
    os.environ["DATABASE_URL"] = os.environ["TEST_DATABASE_URL"]
    worker = os.environ.get("PYTEST_XDIST_WORKER", "gw0").removeprefix("gw")
    os.environ["REDIS_URL"] = f"{os.environ['TEST_REDIS_URL']}/{worker}"

from bgrec.settings import *  # noqa: E402, F403
from bgrec.settings import BGREC_HOME, DATABASES  # noqa: E402

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
WHITENOISE_AUTOREFRESH = True  # or every test client would list the static files anew

if "DATABASE_URL" not in os.environ:
    # A file, so that threads meet the same locks as on a real site.
    DATABASES["default"]["TEST"] = {"NAME": str(BGREC_HOME / "test.sqlite3")}
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
