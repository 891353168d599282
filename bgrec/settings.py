"""Settings. A fresh clone needs none; the environment selects production services."""

from pathlib import Path

import platformdirs
from csp.constants import NONE, SELF
from django.http.request import split_domain_port

from bgrec import environment as env
from bgrec.home import secret_key
from bgrec.shared.errors import Refused

PACKAGE = Path(__file__).resolve().parent
_site = env.site_url()
_https = bool(_site and _site.scheme == "https")

BGREC_HOME = Path(env.text("BGREC_HOME") or platformdirs.user_data_dir("bgrec")).expanduser().resolve()
try:
    BGREC_HOME.mkdir(mode=0o700, parents=True, exist_ok=True)
    SECRET_KEY = env.given_secret_key(required=bool(_site)) or secret_key(BGREC_HOME)
except OSError as error:
    raise Refused(
        f"Cannot keep data in {BGREC_HOME}: {error.strerror}. Set BGREC_HOME to a folder you can write to."
    ) from error

DEBUG = False
REDIS_URL = env.redis_url()
BGG_TOKEN = env.text("BGG_TOKEN")
BGG_API_URL = "https://boardgamegeek.com/xmlapi2/"
SIGN_UP = env.choice("SIGN_UP", ["open", "invitation", "closed"])
RATE_LIMIT_FACTOR = env.number("RATE_LIMIT_FACTOR", 1, least=1)
JOB_PRESUMED_DEAD_SECONDS = 60

SITE_URL = f"{_site.scheme}://{_site.netloc.lower()}" if _site else ""
ALLOWED_HOSTS = ["127.0.0.1", "localhost", *env.text("ALLOWED_HOSTS").replace(",", " ").split()]
if _site:
    ALLOWED_HOSTS.append(split_domain_port(_site.netloc)[0])
    CSRF_TRUSTED_ORIGINS = [SITE_URL]
# bgrec speaks plain HTTP, so an https site has a proxy in front of it.
TRUSTED_PROXIES = env.number("TRUSTED_PROXIES", int(_https), least=int(_https))
if _https:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_SSL_HOST = SITE_URL.removeprefix("https://")
    SECURE_REDIRECT_EXEMPT = ["^healthz$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True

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
    "bgrec.api",
    "bgrec.privacy",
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
    "rest_framework",
    "drf_spectacular",
    "drf_spectacular_sidecar",
]
MIDDLEWARE = [
    "csp.middleware.CSPMiddleware",
    "bgrec.middleware.client_address",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "bgrec.api.middleware.api_errors",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "bgrec.middleware.body_limit",
    "bgrec.middleware.PossibleAddresses",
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
                "bgrec.context_processors.site",
            ]
        },
    }
]

if _postgresql := env.database():
    # While the server is away, requests give up soon, and the pool never backs off for long.
    _pool = {"min_size": 1, "max_size": 8, "timeout": 2, "reconnect_timeout": 2}
    _options = {"connect_timeout": 5, **_postgresql.get("OPTIONS", {}), "pool": _pool}
    DATABASES = {"default": {**_postgresql, "CONN_HEALTH_CHECKS": True, "OPTIONS": _options}}
else:
    DATABASES = {
        "default": {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": BGREC_HOME / "bgrec.sqlite3",
            "CONN_MAX_AGE": None,
            # Without IMMEDIATE, a transaction that reads and then writes fails instead of waiting.
            "OPTIONS": {"transaction_mode": "IMMEDIATE", "timeout": 30, "init_command": "PRAGMA journal_mode=WAL"},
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

# No URL leads to these files.
MEDIA_ROOT = env.storage_folder() or BGREC_HOME / "files"
STORAGES = {
    "default": env.bucket() or {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"},
}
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
AUTHENTICATION_BACKENDS = ["bgrec.accounts.backends.Backend"]
_rules = ["UserAttributeSimilarity", "MinimumLength", "CommonPassword"]
AUTH_PASSWORD_VALIDATORS = [
    *({"NAME": f"django.contrib.auth.password_validation.{rule}Validator"} for rule in _rules),
    {"NAME": "bgrec.api.passwords.RevokesTokens"},
]
SESSION_ENGINE = "bgrec.accounts.sessions"
SESSION_COOKIE_AGE = 90 * 24 * 60 * 60
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "/feed/"

SENDS_MAIL = bool(env.text("EMAIL_URL"))
vars().update(env.mail())
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = env.text("DEFAULT_FROM_EMAIL", f"bgrec@{_site.hostname if _site else 'localhost'}")

ACCOUNT_ADAPTER = "bgrec.accounts.adapter.Adapter"
ACCOUNT_SIGNUP_FIELDS = ["username*", *(["email"] if SENDS_MAIL else []), "password1*", "password2*"]
ACCOUNT_EMAIL_VERIFICATION = "optional" if SENDS_MAIL else "none"
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_LOGIN_ON_PASSWORD_RESET = True
# A whole club shares one Wi-Fi address.
ACCOUNT_RATE_LIMITS = {
    "signup": f"{300 * RATE_LIMIT_FACTOR}/h/ip",
    "login": f"{200 * RATE_LIMIT_FACTOR}/m/ip",
    "login_failed": f"{60 * RATE_LIMIT_FACTOR}/m/ip,5/5m/key",
}

REST_FRAMEWORK = {"DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema"}
SPECTACULAR_SETTINGS = {
    "TITLE": "bgrec",
    "DESCRIPTION": (
        "Which board game to play next, and why. Send a personal token as `Authorization: Bearer TOKEN`, "
        "or sign in and try it out here. A game's `id` is this site's; `bgg_id` is BoardGameGeek's.\n\n## Endpoints"
    ),
    "VERSION": "1",
    "OAS_VERSION": "3.1.0",
    "SCHEMA_PATH_PREFIX": "/api/v1/",
    "COMPONENT_SPLIT_REQUEST": True,
    "SORT_OPERATIONS": False,
    "SORT_OPERATION_PARAMETERS": False,
    "ENUM_GENERATE_CHOICE_DESCRIPTION": False,
    "POSTPROCESSING_HOOKS": [],
}

CELERY_BROKER_URL = REDIS_URL or "memory://localhost"
CELERY_BROKER_TRANSPORT_OPTIONS = (
    {"socket_timeout": 10, "socket_connect_timeout": 10} if REDIS_URL else {"polling_interval": 0.05}
)
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_TASK_IGNORE_RESULT = True
CELERY_TASK_QUEUES: dict[str, dict[str, str]] = {
    name: {"routing_key": name} for name in ["imports", "training", "upkeep"]
}
CELERY_TASK_DEFAULT_QUEUE = "imports"
CELERY_TASK_ROUTES = {
    "bgrec.tasks.*": {"queue": "upkeep"},
    "recommendations.nights.tasks.*": {"queue": "upkeep"},
    "recommendations.tasks.retrain_if_changed": {"queue": "upkeep"},
    "recommendations.tasks.*": {"queue": "training"},
}
CELERY_WORKER_PREFETCH_MULTIPLIER = 1
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
CELERY_BEAT_SCHEDULER = "bgrec.celery:Scheduler"
CELERY_BEAT_MAX_LOOP_INTERVAL = 5
# A run that no worker took in time gives way to the next.
CELERY_BEAT_SCHEDULE = {
    task: {"task": task, "schedule": seconds, "options": {"expires": seconds}}
    for task, seconds in {
        "bgrec.tasks.requeue_unattended_jobs": 30,
        "recommendations.tasks.retrain_if_changed": 120,
        "bgrec.tasks.clear_expired_sessions": 60 * 60,
        "recommendations.nights.tasks.delete_expired_nights": 60 * 60,
    }.items()
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {"class": "bgrec.logs.Discreet", "format": "{asctime} {levelname} {name}: {message}", "style": "{"}
    },
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {"django": {"handlers": [], "level": "ERROR"}},
}
