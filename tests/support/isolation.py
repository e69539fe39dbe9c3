"""Keeps tests and benchmarks away from real services, and from the developer's own .env."""

import os
import secrets
from contextlib import closing, contextmanager
from urllib.parse import urlsplit

import psycopg2
import redis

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


def server_urls():
    urls = os.environ.get("TEST_DATABASE_URL"), os.environ.get("TEST_REDIS_URL")
    return urls if all(urls) else None


@contextmanager
def empty_servers(postgres, broker):
    """The settings for a new PostgreSQL database and an emptied Redis one."""
    redis.Redis.from_url(broker).flushdb()
    name = f"playlister_{secrets.token_hex(4)}"
    with closing(psycopg2.connect(postgres)) as connection:
        connection.autocommit = True
        connection.cursor().execute(f"CREATE DATABASE {name}")
        try:
            yield {
                "DATABASE_URL": urlsplit(postgres)._replace(path=name).geturl(),
                "REDIS_URL": broker,
                "PLAYLISTER_SECRET_KEY": secrets.token_hex(32),
            }
        finally:
            connection.cursor().execute(f"DROP DATABASE {name} WITH (FORCE)")
