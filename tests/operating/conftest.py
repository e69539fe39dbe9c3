import pytest

from tests.end_to_end.conftest import env, servers  # noqa: F401
from tests.operating.sites import FIRST_RELEASE, Site
from tests.standin import World, serve

ONE_AT_A_TIME = pytest.mark.xdist_group("redis")  # there is one Redis database


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "servers" in item.fixturenames:
            item.add_marker(ONE_AT_A_TIME)


@pytest.fixture
def world():
    """A small library: these tests are about what surrounds the main job."""
    world = World()
    world.load_user("alice", FIRST_RELEASE / "library.csv")
    with serve(world) as world.url:
        yield world


@pytest.fixture
def site(env, world):  # noqa: F811
    extras = {"PLAYLISTER_TEXT_MODEL": "", "PLAYLISTER_LASTFM_API_KEY": "an-invented-api-key"}
    return Site(env | extras, world)


@pytest.fixture(params=["sqlite", pytest.param("postgresql", marks=ONE_AT_A_TIME)])
def either_site(request, site):
    if request.param == "postgresql":
        site.env |= request.getfixturevalue("servers")
    return site
