"""Every setting, read from the environment or .env. docs/settings.md describes them."""

import os
from importlib.resources import files
from pathlib import Path
from urllib.parse import urlsplit

from environ import Env

from playlister.environment import data_folder, number, secret_key, server_url, text

PACKAGE = Path(__file__).resolve().parent
INSTALLED = (PACKAGE / "templates").is_dir()  # the wheel carries them; a checkout has them beside
ROOT = PACKAGE if INSTALLED else PACKAGE.parent
Env.read_env((Path.cwd() if INSTALLED else ROOT) / ".env")

DATA_DIR = data_folder(Path.home() / ".playlister" if INSTALLED else ROOT / "data")
HOST = text("PLAYLISTER_HOST", "127.0.0.1")
PORT = int(number("PLAYLISTER_PORT", 8000, 1, 65535))
PUBLIC_URL = text("PLAYLISTER_URL", f"http://127.0.0.1:{PORT}").rstrip("/")

SPOTIFY_CLIENT_ID = text("PLAYLISTER_SPOTIFY_CLIENT_ID")
SPOTIFY_CLIENT_SECRET = text("PLAYLISTER_SPOTIFY_CLIENT_SECRET")
LASTFM_API_KEY = text("PLAYLISTER_LASTFM_API_KEY")
LISTENBRAINZ_TOKEN = text("PLAYLISTER_LISTENBRAINZ_TOKEN")
CONTACT = text("PLAYLISTER_CONTACT", PUBLIC_URL)
TEXT_MODEL = os.environ.get("PLAYLISTER_TEXT_MODEL", "Xenova/all-MiniLM-L6-v2")
SPOTIFY_CALLS_PER_SECOND = number("PLAYLISTER_SPOTIFY_CALLS_PER_SECOND", 2.5, 0.1, 1000)
LOOKUP_INTERVAL = number("PLAYLISTER_LOOKUP_INTERVAL", 1.2, 0, 60)
SERVICE_URLS = {
    name: text(f"PLAYLISTER_{name.upper()}_URL", default).rstrip("/")
    for name, default in {
        "spotify_accounts": "https://accounts.spotify.com",
        "spotify_api": "https://api.spotify.com/v1",
        "reccobeats": "https://api.reccobeats.com/v1",
        "musicbrainz": "https://musicbrainz.org/ws/2",
        "listenbrainz": "https://api.listenbrainz.org/1",
        "lastfm": "https://ws.audioscrobbler.com/2.0",
        "lrclib": "https://lrclib.net/api",
    }.items()
}

SQLITE = {
    "ENGINE": "django.db.backends.sqlite3",
    "NAME": DATA_DIR / "playlister.sqlite3",
    "OPTIONS": {
        # FULL, because a journal entry must outlive a power cut that its write to Spotify outlives.
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA secure_delete=ON",
        "transaction_mode": "IMMEDIATE",
        "timeout": 30,
    },
}
DATABASE_URL = server_url("DATABASE_URL", "postgres")
DATABASES = {"default": Env.db_url_config(DATABASE_URL) if DATABASE_URL else SQLITE}
DATABASES["default"] |= {"CONN_MAX_AGE": 60, "CONN_HEALTH_CHECKS": True} if DATABASE_URL else {}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
SECRET_KEY = secret_key(DATA_DIR, shared_database=bool(DATABASE_URL))

BROKER_FILE = DATA_DIR / "broker.sqlite3"
CELERY_BROKER_URL = server_url("REDIS_URL", "redis") or f"sqla+sqlite:///{BROKER_FILE}"
CELERY_TASK_IGNORE_RESULT = True
CELERY_WORKER_PREFETCH_MULTIPLIER = 1
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
CELERY_WORKER_REDIRECT_STDOUTS = False
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False

# The jobs layer finds its work by these names, and so need not import the layers above it.
JOB_HANDLERS = {
    "organize": "playlister.workflows.organize.organize",
    "likes": "playlister.workflows.gather.read_likes",
    "playlists": "playlister.workflows.gather.read_playlists",
    "lookup": "playlister.workflows.gather.look_up",
    "text": "playlister.workflows.gather.embed_titles",
    "read lyrics": "playlister.workflows.gather.read_lyrics",
    "fetch lyrics": "playlister.workflows.fetch_lyrics.fetch_lyrics",
    "list followed": "playlister.workflows.follow.list_followed",
    "read followed": "playlister.workflows.follow.read_followed",
    "sync": "playlister.workflows.sync.sync",
    "learn": "playlister.workflows.learn.learn",
    "extras": "playlister.workflows.learn.work_out_extras",
    "autopilot": "playlister.workflows.autopilot.autopilot",
    "map": "playlister.workflows.organize.draw_map",
    "publish": "playlister.workflows.save.publish",
    "tidy": "playlister.workflows.tidy.tidy",
}

DEBUG = False
ROOT_URLCONF = "playlister.urls"
USE_I18N = False
TIME_ZONE = "UTC"
INSTALLED_APPS = [
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "allauth",
    "allauth.account",
    "allauth.socialaccount",
    "allauth.socialaccount.providers.spotify",
    "django_htmx",
    "accounts",
    "playlister.jobs",
    "playlister.corpus",
    "playlister.library",
    "playlister.plans",
    "playlister.publishing",
    "playlister.web",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "playlister.web.middleware.restrict_content",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "playlister.web.middleware.refuse_localhost",
    "playlister.web.middleware.SignInRequired",
]
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ROOT / "templates"],
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "playlister.web.navigation.navigation",
            ],
            "builtins": [
                "django.contrib.humanize.templatetags.humanize",
                "django.templatetags.static",
                "playlister.web.filters",
            ],
        },
    }
]
FORM_RENDERER = "django.forms.renderers.DjangoTemplates"
DATA_UPLOAD_MAX_NUMBER_FILES = 500  # an unpacked export has a file for each playlist
DATA_UPLOAD_MAX_NUMBER_FIELDS = 5000  # a tick for each playlist, or for each song on a page

STATIC_URL = "/static/"
STATICFILES_DIRS = [
    ROOT / "static",
    ("plotly", str(files("plotly") / "package_data")),
    ("fonts", str(files("fontpkg_inter") / "files")),
    ("brands", str(files("fontawesomefree") / "static/fontawesomefree/svgs/brands")),
]
WHITENOISE_USE_FINDERS = True  # served from where they lie, so there is no collectstatic step

ALLOWED_HOSTS = [urlsplit(PUBLIC_URL).hostname or "", "127.0.0.1", "localhost", "[::1]"]
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
CSRF_FAILURE_VIEW = "playlister.web.errors.stale_form"
# Cookies ignore the port, so Django's default names would clash with other local apps.
SESSION_COOKIE_NAME = "playlister_session"
CSRF_COOKIE_NAME = "playlister_csrf"
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = PUBLIC_URL.startswith("https://")
SECURE_HSTS_SECONDS = 30 * 24 * 3600 if SECURE_SSL_REDIRECT else 0
# HSTS for subdomains, and preloading it, would bind sites that are not Playlister's.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
MESSAGE_STORAGE = "django.contrib.messages.storage.session.SessionStorage"

AUTH_USER_MODEL = "accounts.User"
LOGIN_URL = LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "home"
ACCOUNT_ADAPTER = "accounts.signin.AccountAdapter"
ACCOUNT_EMAIL_VERIFICATION = "none"
SOCIALACCOUNT_ONLY = True
SOCIALACCOUNT_ADAPTER = "accounts.signin.SocialAdapter"
SOCIALACCOUNT_QUERY_EMAIL = False
SOCIALACCOUNT_STORE_TOKENS = False  # allauth would store them unencrypted
SOCIALACCOUNT_REQUESTS_TIMEOUT = 15
SOCIALACCOUNT_PROVIDERS = {
    "spotify": {
        "provider_class": "accounts.provider.SpotifyProvider",
        "OAUTH_PKCE_ENABLED": True,
        "SCOPE": [
            "user-library-read",
            "user-library-modify",  # removing a private playlist needs it; likes are never changed
            "playlist-read-private",
            "playlist-read-collaborative",
            "playlist-modify-private",
            "playlist-modify-public",
            "ugc-image-upload",
        ],
    }
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "ERROR"},
        "waitress.queue": {"level": "ERROR"},
        "spotipy": {"level": "CRITICAL"},  # at DEBUG it prints the bearer token
    },
}
