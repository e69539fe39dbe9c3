import pytest
from django.core.cache import cache

from playlister.plans.memory import release_memory
from tests.standin import World, add_awkward_data, environment, serve
from tests.support.browser import find_chromium, open_page
from tests.support.collector import Collector, Tastes
from tests.support.libraries import demo_file
from tests.support.person import Person


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="count a skipped test as failed")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and item.config.getoption("--no-skips"):
        report.outcome, report.longrepr = "failed", f"Skipped: {report.longrepr[2]}"
    return report


@pytest.fixture(scope="session")
def library_file(tmp_path_factory):
    return demo_file(tmp_path_factory.mktemp("library") / "library.csv", size=260)


@pytest.fixture
def world(library_file):
    """The stand-in services, with their awkward data. `world.url` is their address."""
    world = World()
    world.load_user("alice", library_file)
    world.load_user("bob", library_file)
    add_awkward_data(world)
    with serve(world) as world.url:
        yield world


@pytest.fixture
def connected(world, settings):
    """Points this process's Playlister at the stand-in."""
    values = environment(world.url)
    settings.SPOTIFY_CLIENT_ID = values["PLAYLISTER_SPOTIFY_CLIENT_ID"]
    settings.SPOTIFY_CLIENT_SECRET = values["PLAYLISTER_SPOTIFY_CLIENT_SECRET"]
    settings.SERVICE_URLS = {
        name: values[f"PLAYLISTER_{name.upper()}_URL"] for name in settings.SERVICE_URLS
    }
    return world


@pytest.fixture
def visitor(db, world):
    release_memory()  # ids start again in each test's database
    cache.clear()
    return Person(world)


@pytest.fixture
def owner(visitor):
    return visitor.open_owner_link()


@pytest.fixture
def alice(connected, visitor):
    visitor.sign_in("alice")
    return visitor


@pytest.fixture
def organized(alice):
    alice.organize()
    return alice


@pytest.fixture
def saved(organized):
    organized.save()
    return organized


@pytest.fixture(scope="session")
def tastes(tmp_path_factory):
    return Tastes(tmp_path_factory.mktemp("tastes") / "library.csv")


@pytest.fixture
def carol(connected, visitor, tastes):
    """Signed in. The first of each playlist's unfiled songs is not liked yet."""
    connected.load_user("carol", tastes.path)
    person = Collector(connected)
    person.sign_in("carol")
    person.unlike(*(uris[0] for uris in tastes.unfiled.values()))
    return person


@pytest.fixture
def page():
    if not find_chromium():
        pytest.skip("Chromium is not installed")
    with open_page(permissions=["clipboard-read", "clipboard-write"]) as page:
        errors = []
        page.on("pageerror", lambda error: errors.append(error))
        page.on("console", lambda line: "Security Policy" in line.text and errors.append(line.text))
        page.on("dialog", lambda dialog: (errors.append(dialog.message), dialog.dismiss()))
        yield page
    assert errors == []
