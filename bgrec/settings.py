"""Settings. A fresh clone needs none; the environment selects production services."""

from pathlib import Path

import environ
import platformdirs
from django.core.management.utils import get_random_secret_key

env = environ.Env()
PACKAGE = Path(__file__).resolve().parent

BGREC_HOME = Path(env.str("BGREC_HOME", "") or platformdirs.user_data_dir("bgrec")).expanduser().resolve()
BGREC_HOME.mkdir(mode=0o700, parents=True, exist_ok=True)
REDIS_URL = env.str("REDIS_URL", "")

SECRET_KEY = env.str("SECRET_KEY", "") or get_random_secret_key()
ALLOWED_HOSTS = ["127.0.0.1", "localhost"]

INSTALLED_APPS = [
    "bgrec.accounts",
    "games",
    "votes",
    "recommendations",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django_htmx",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
]
ROOT_URLCONF = "bgrec.urls"
AUTH_USER_MODEL = "accounts.User"
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
TIME_ZONE = "UTC"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [PACKAGE.parent / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    }
]

if env.str("DATABASE_URL", ""):
    DATABASES = {"default": env.db()}
else:
    DATABASES = {
        "default": {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": BGREC_HOME / "bgrec.sqlite3",
            "CONN_MAX_AGE": None,
            # Without IMMEDIATE, a transaction that reads and then writes fails instead of waiting.
            "OPTIONS": {
                "transaction_mode": "IMMEDIATE",
                "timeout": 30,
                "init_command": "PRAGMA journal_mode=WAL",
            },
        }
    }

MEDIA_ROOT = BGREC_HOME / "files"
STATIC_URL = "static/"
STATICFILES_DIRS = [PACKAGE / "static"]
