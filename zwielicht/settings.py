import gc
import os
from datetime import timedelta
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from csp.constants import NONE, SELF

from campaigns import limits
from zwielicht import environment
from zwielicht.logs import is_no_pause

_PACKAGE = Path(__file__).resolve().parent
# A wheel holds templates, static and locale inside the package; a checkout, beside it.
ASSETS = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent

DATA_DIR = environment.data_dir()
SECRET_KEY = environment.secret_key(DATA_DIR)
BACKUP_DIR = environment.backup_dir(DATA_DIR)
DEBUG = False
# At Python's own 700, it looks for cycles all through the start, and several times in a request.
gc.set_threshold(10_000)
# Linux takes a block of this size back when it is freed, and would keep Pillow's usual small ones.
os.environ.setdefault("PILLOW_BLOCK_SIZE", "256m")

PUBLIC_URL = environment.origin("ZWIELICHT_PUBLIC_URL")
# `zwielicht serve` passes its address on the local network to its workers here.
LAN_URL = environment.origin("ZWIELICHT_LAN_URL")
HTTP_AT_HOME = environment.choice("ZWIELICHT_HTTP_AT_HOME", "off", ("on", "off")) == "on"
SIGNUP_OPEN = (
    environment.choice("ZWIELICHT_SIGNUP", "closed" if PUBLIC_URL else "open", ("open", "closed"))
    == "open"
)
SIGNUP_CHOSEN = environment.is_set("ZWIELICHT_SIGNUP")
RATE_LIMITS = environment.choice("ZWIELICHT_RATE_LIMITS", "on", ("on", "off")) == "on"
CAMPAIGN_MB = environment.megabytes("ZWIELICHT_CAMPAIGN_MB", 2_048)
PLAYER_MB = environment.megabytes("ZWIELICHT_PLAYER_MB", 200)
TRUSTED_PROXIES = environment.trusted_proxies()
DISCORD_API = environment.discord_api()

ALLOWED_HOSTS = ["*"]
if PUBLIC_URL:
    ALLOWED_HOSTS = [urlsplit(PUBLIC_URL).hostname or "", "localhost", "127.0.0.1", "[::1]"]
    if HTTP_AT_HOME and LAN_URL:
        ALLOWED_HOSTS.append(environment.host_of(LAN_URL))
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
if PUBLIC_URL.startswith("https:"):
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = True
    SECURE_SSL_REDIRECT = not HTTP_AT_HOME
    SECURE_SSL_HOST = urlsplit(PUBLIC_URL).netloc
    SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True

INSTALLED_APPS = [
    # First, so that their commands win over Django's.
    "campaigns",
    "sheets",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "axes",
    "drf_spectacular",
    "template_partials",
]

MIDDLEWARE = [
    "zwielicht.http.proxies.UntrustedProxyWarning",
    "zwielicht.http.proxies.WhereFrom",
    "zwielicht.http.proxies.HttpAtHome",
    "django.middleware.security.SecurityMiddleware",
    "zwielicht.http.static_files.StaticFilesMiddleware",
    "zwielicht.http.compression.CompressionMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "zwielicht.http.slashes.SlashMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "campaigns.web.middleware.VisitMiddleware",
    "axes.middleware.AxesMiddleware",
]

ROOT_URLCONF = "zwielicht.urls"
CSRF_FAILURE_VIEW = "campaigns.web.errors.csrf_failure"
DATA_UPLOAD_MAX_MEMORY_SIZE = limits.REQUEST_BODY

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS / "templates"],
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
            ],
            "builtins": [
                "django.templatetags.i18n",
                "django.templatetags.static",
                "template_partials.templatetags.partials",
                "campaigns.templatetags.widgets",
                "sheets.templatetags.game",
                "sheets.templatetags.pieces",
            ],
        },
    }
]

SQLITE_WAL_BYTES = 4 * limits.MEGABYTE
DATABASES: dict[str, Any] = {"default": environment.database(DATA_DIR)}
DATABASES["default"] |= {"CONN_MAX_AGE": None, "CONN_HEALTH_CHECKS": True}
if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    # SQLite ignores select_for_update, so every transaction takes the write lock at once.
    DATABASES["default"]["OPTIONS"] = {
        "transaction_mode": "IMMEDIATE",
        "timeout": limits.LOCK_SECONDS,
        # campaigns/actions/checkpoints.py makes the checkpoints, and says why.
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; "
        f"PRAGMA wal_autocheckpoint=0; PRAGMA journal_size_limit={SQLITE_WAL_BYTES}",
    }
else:
    DATABASES["default"].setdefault("OPTIONS", {}).setdefault("connect_timeout", 10)
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

REDIS_URL = environment.redis_url()
CHANNEL_LAYERS: dict[str, Any] = {
    "default": {
        "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
        "CONFIG": {"hosts": [REDIS_URL]},
    }
    if REDIS_URL
    else {"BACKEND": "channels.layers.InMemoryChannelLayer", "CONFIG": {"capacity": 1000}}
}

AUTH_USER_MODEL = "campaigns.User"
AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "campaigns.logins.Backend",
]
SESSION_ENGINE = "campaigns.logins"
LOGIN_URL = "login"
SESSION_COOKIE_AGE = LANGUAGE_COOKIE_AGE = 365 * 24 * 60 * 60

# A table shares one address, so one person's typos must not lock the others out.
AXES_ENABLED = RATE_LIMITS
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_FAILURE_LIMIT = limits.FAILED_LOGINS
AXES_COOLOFF_TIME = timedelta(minutes=limits.LOGIN_COOL_OFF_MINUTES)
AXES_RESET_ON_SUCCESS = True
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_DISABLE_ACCESS_LOG = True
AXES_VERBOSE = False

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [NONE],
        "script-src": [SELF],
        "style-src": [SELF],
        "img-src": [SELF],
        "font-src": [SELF],
        "connect-src": [SELF],
        "manifest-src": [SELF],
        "worker-src": [SELF],
        "form-action": [SELF],
        "base-uri": [NONE],
        "frame-ancestors": [NONE],
    }
}

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("de", "Deutsch")]
LOCALE_PATHS = [ASSETS / "locale"]
TIME_ZONE = "UTC"

STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS / "static"]
STATIC_ROOT = DATA_DIR / "static"
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.InMemoryStorage"},
    "staticfiles": {"BACKEND": "zwielicht.storage.StaticStorage"},
}

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "campaigns.api.authentication.TokenAuthentication",
        "campaigns.api.authentication.PageAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_RENDERER_CLASSES": ["campaigns.api.formats.StructRenderer"],
    "DEFAULT_PARSER_CLASSES": [
        "campaigns.api.formats.JSONParser",
        "rest_framework.parsers.FormParser",
        "rest_framework.parsers.MultiPartParser",
    ],
    "DEFAULT_CONTENT_NEGOTIATION_CLASS": "campaigns.api.formats.AlwaysJSON",
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "EXCEPTION_HANDLER": "campaigns.api.errors.answer_error",
    "URL_FORMAT_OVERRIDE": None,
}

SPECTACULAR_SETTINGS = {
    "TITLE": "Zwielicht",
    "DESCRIPTION": "Everything that can be done at the table.",
    "VERSION": "1",
    "OAS_VERSION": "3.1.0",
    "COMPONENT_SPLIT_REQUEST": True,
    "COMPONENT_SPLIT_PATCH": False,
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "AUTHENTICATION_WHITELIST": ["campaigns.api.authentication.TokenAuthentication"],
    "PARSER_WHITELIST": ["campaigns.api.formats.JSONParser"],
    "POSTPROCESSING_HOOKS": ["campaigns.api.schema.add_answer_components"],
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {
            "class": "zwielicht.logs.DiscreetFormatter",
            "format": "%(asctime)s %(levelname)s %(name)s: %(message)s",
        }
    },
    "handlers": {
        "console": {
            "class": "logging.StreamHandler",
            "formatter": "plain",
            "filters": [is_no_pause],
        }
    },
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "django.request": {"level": "ERROR"},
        # Below this, it logs every address that it calls, and a webhook's is a secret.
        "httpx": {"level": "WARNING"},
    },
}
