import pytest

from tests.support.isolation import empty_servers, sealed, server_urls
from tests.support.processes import free_port


@pytest.fixture
def env(world, tmp_path):
    return sealed(tmp_path / "data", world.url) | {"PLAYLISTER_PORT": str(free_port())}


@pytest.fixture
def servers():
    if not (urls := server_urls()):
        pytest.skip("Set TEST_DATABASE_URL and TEST_REDIS_URL to a PostgreSQL and a Redis server")
    with empty_servers(*urls) as settings:
        yield settings
