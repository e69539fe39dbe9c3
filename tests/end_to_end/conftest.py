import os
import secrets
from urllib.parse import urlsplit

import psycopg2
import pytest
import redis

from tests.support.isolation import sealed
from tests.support.processes import free_port


@pytest.fixture
def env(world, tmp_path):
    return sealed(tmp_path / "data", world.url) | {"PLAYLISTER_PORT": str(free_port())}


@pytest.fixture
def servers():
    """The settings for a new PostgreSQL database and an emptied Redis one."""
    postgres, broker = os.environ.get("TEST_DATABASE_URL"), os.environ.get("TEST_REDIS_URL")
    if not (postgres and broker):
        pytest.skip("Set TEST_DATABASE_URL and TEST_REDIS_URL to a PostgreSQL and a Redis server")
    redis.Redis.from_url(broker).flushdb()
    name, connection = f"playlister_{secrets.token_hex(4)}", psycopg2.connect(postgres)
    connection.autocommit = True
    connection.cursor().execute(f"CREATE DATABASE {name}")
    yield {
        "DATABASE_URL": urlsplit(postgres)._replace(path=name).geturl(),
        "REDIS_URL": broker,
        "PLAYLISTER_SECRET_KEY": secrets.token_hex(32),
    }
    connection.cursor().execute(f"DROP DATABASE {name} WITH (FORCE)")
    connection.close()
