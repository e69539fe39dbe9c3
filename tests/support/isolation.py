"""Keeps tests and benchmarks away from real services, and from the developer's own .env."""

from tests.standin import environment

NOWHERE = "http://127.0.0.1:9"  # nothing listens on the discard port


def sealed(data_dir, standin_url=None):
    """Every setting, since one that is left unset would be read from .env."""
    blank = ["DATABASE_URL", "REDIS_URL"] + [
        f"PLAYLISTER_{name}"
        for name in ("SECRET_KEY", "URL", "HOST", "PORT", "LASTFM_API_KEY", "LISTENBRAINZ_TOKEN")
    ]
    services = environment(standin_url or NOWHERE)
    if not standin_url:
        blank += ["PLAYLISTER_SPOTIFY_CLIENT_ID", "PLAYLISTER_SPOTIFY_CLIENT_SECRET"]
    return {
        **services,
        **dict.fromkeys(blank, ""),
        "PLAYLISTER_DATA_DIR": str(data_dir),
        "PLAYLISTER_SPOTIFY_CALLS_PER_SECOND": "1000",
        "PLAYLISTER_LOOKUP_INTERVAL": "0",
        "HF_HUB_OFFLINE": "1",  # the text model is used if it is in the cache
    }
