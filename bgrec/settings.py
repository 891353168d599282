"""Settings. A fresh clone needs none; the environment selects production services."""

from pathlib import Path

import environ
import platformdirs
from csp.constants import NONE, SELF

from bgrec.home import secret_key
from bgrec.shared.errors import Refused

env = environ.Env()
PACKAGE = Path(__file__).resolve().parent

BGREC_HOME = Path(env.str("BGREC_HOME", "") or platformdirs.user_data_dir("bgrec")).expanduser().resolve()
try:
    BGREC_HOME.mkdir(mode=0o700, parents=True, exist_ok=True)
    SECRET_KEY = env.str("SECRET_KEY", "") or secret_key(BGREC_HOME)
except OSError as error:
    raise Refused(
        f"Cannot keep data in {BGREC_HOME}: {error.strerror}. Set BGREC_HOME to a folder you can write to."
    ) from error

DEBUG = False
ALLOWED_HOSTS = ["127.0.0.1", "localhost", *env.list("ALLOWED_HOSTS", default=[])]
REDIS_URL = env.str("REDIS_URL", "")
BGG_TOKEN = env.str("BGG_TOKEN", "")
BGG_API_URL = "https://boardgamegeek.com/xmlapi2/"

INSTALLED_APPS = [
    "bgrec",
    "bgrec.accounts",
    "games",
    "games.libraries",
    "votes",
    "votes.rating_sets",
    "votes.shelves",
    "votes.imports",
    "votes.friends",
    "expert_training",
    "expert_training.scoring",
    "recommendations",
    "recommendations.nights",
    "allauth",
    "allauth.account",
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
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "allauth.account.middleware.AccountMiddleware",
]
ROOT_URLCONF = "bgrec.urls"
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
TIME_ZONE = "UTC"
USE_I18N = False

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        # A wheel carries this folder as bgrec/templates, where APP_DIRS finds it.
        "DIRS": [PACKAGE.parent / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "bgrec.context_processors.credit",
            ]
        },
    }
]

if env.str("DATABASE_URL", ""):
    DATABASES = {"default": env.db()}
    if "postgresql" in DATABASES["default"]["ENGINE"]:
        DATABASES["default"].setdefault("OPTIONS", {})["pool"] = {"min_size": 1, "max_size": 8}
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

CACHES = {
    # Shared by every process whatever becomes of Redis. allauth counts attempts to sign in here.
    "default": {
        "BACKEND": "django.core.cache.backends.db.DatabaseCache",
        "LOCATION": "bgrec_cache",
        "OPTIONS": {"MAX_ENTRIES": 20_000},
    },
    # For what is read on every request.
    "local": {"BACKEND": "django.core.cache.backends.locmem.LocMemCache", "OPTIONS": {"MAX_ENTRIES": 20_000}},
}
RATE_LIMIT_FACTOR = 1
JOB_PRESUMED_DEAD_SECONDS = 60

MEDIA_ROOT = BGREC_HOME / "files"
STATIC_URL = "static/"
WHITENOISE_USE_FINDERS = True

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "img-src": [SELF, "https:"],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
        "object-src": [NONE],
    }
}

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ["UserAttributeSimilarity", "MinimumLength", "CommonPassword"]
]
SESSION_COOKIE_AGE = 90 * 24 * 60 * 60
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "/feed/"

SENDS_MAIL = bool(env.str("EMAIL_URL", ""))
vars().update(env.email_url_config(env.str("EMAIL_URL", "") or "dummymail://"))
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = env.str("DEFAULT_FROM_EMAIL", "bgrec@localhost")

ACCOUNT_SIGNUP_FIELDS = ["username*", *(["email"] if SENDS_MAIL else []), "password1*", "password2*"]
ACCOUNT_EMAIL_VERIFICATION = "optional" if SENDS_MAIL else "none"
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_LOGIN_ON_PASSWORD_RESET = True
# A whole club shares one Wi-Fi address.
ACCOUNT_RATE_LIMITS = {"signup": "100/m/ip", "login": "200/m/ip", "login_failed": "60/m/ip,5/5m/key"}

CELERY_BROKER_URL = REDIS_URL or "memory://localhost"
CELERY_BROKER_TRANSPORT_OPTIONS = {} if REDIS_URL else {"polling_interval": 0.05}
CELERY_TASK_IGNORE_RESULT = True
CELERY_BEAT_SCHEDULE = {
    "requeue": {"task": "bgrec.tasks.requeue_unattended_jobs", "schedule": 60},
    "retrain": {"task": "recommendations.tasks.retrain_if_changed", "schedule": 120},
    "sessions": {"task": "bgrec.tasks.clear_expired_sessions", "schedule": 60 * 60},
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "{asctime} {levelname} {name}: {message}", "style": "{"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {"django": {"handlers": [], "level": "ERROR"}},
}
