from contextlib import nullcontext
from dataclasses import replace

import pytest

from analysis.lyrics import read_lyrics
from playlister.sources.errors import Refused, Throttled, Unavailable
from playlister.sources.http import Service
from playlister.sources.lrclib import Found, find_lyrics
from playlister.sources.records import Track
from tests.standin import Fault, World, environment, serve

WORDS = "The tide came in\nAnd took the pier"
TIDE = Track(title="Tide", artists=("Ana Vey", "Bo"), album="Another album", duration_ms=200_000)


@pytest.fixture(scope="module")
def served():
    world = World()
    rows = [
        {"title": "Tide", "lyrics": WORDS},
        {"title": "Drift", "instrumentalness": "0.95"},
        {"title": "Vigil", "lyrics": WORDS, "duration_ms": "4000000"},
        *({"title": f"Wave {number}", "lyrics": WORDS} for number in range(100)),
    ]
    for number, row in enumerate(rows):
        usual = {"track_id": f"{number:022}", "artists": "Ana Vey", "duration_ms": "200000"}
        world.catalogue.add(usual | row)
    with serve(world) as url:
        yield world, environment(url)["PLAYLISTER_LRCLIB_URL"]


@pytest.fixture
def traffic(served):
    traffic = served[0].traffic
    traffic.faults.clear()
    traffic.tally.calls.clear()
    return traffic


@pytest.fixture
def find(served, traffic):
    service = Service(served[1], nullcontext, "Playlister/1 (https://example.org)")
    return lambda **changes: find_lyrics(service, replace(TIDE, **changes))


@pytest.mark.parametrize("duration_ms", [200_000, 202_400, None])
def test_one_call_finds_a_song_whatever_its_album_and_guests(find, traffic, duration_ms):
    assert find(duration_ms=duration_ms) == Found(WORDS, instrumental=False)
    assert sum(traffic.tally.calls.values()) == 1


@pytest.mark.parametrize("title", ["Tide - 2011 Remaster", "Tide (feat. Bo) [Live]"])
def test_a_second_call_leaves_out_the_release_note(find, traffic, title):
    assert find(title=title).text == WORDS
    assert sum(traffic.tally.calls.values()) == 2


@pytest.mark.parametrize(
    "changes",
    [
        {"title": "Unheard"},
        {"title": "Tide (Part 2)"},
        {"title": "Tide - Spanish Version"},
        {"title": "Tide - Live Instrumental"},
        {"artists": ("Bo",)},
        {"duration_ms": 204_000},
    ],
)
def test_another_song_is_missing_after_one_call(find, traffic, changes):
    assert find(**changes) is None
    assert sum(traffic.tally.calls.values()) == 1


def test_a_song_without_a_name_costs_no_call(find, traffic):
    assert find(title=" ") is None
    assert find(artists=()) is None
    assert not traffic.tally.calls


def test_a_reply_of_another_length_is_not_believed(find):
    assert find(title="Vigil", duration_ms=4_000_000).text == WORDS
    assert find(duration_ms=4_000_000) is None


@pytest.mark.parametrize("other", [{"title": "Drift"}, {"artists": ("Someone Else",)}])
def test_a_reply_about_another_song_is_not_believed(find, served, monkeypatch, other):
    catalogue = served[0].catalogue
    tide = catalogue.find("Tide", "Ana Vey")
    monkeypatch.setattr(catalogue, "find", lambda *_: tide)
    assert find(title="Tíde!", artists=("ANA VEY",)).text == WORDS
    assert find(**other) is None


def test_an_instrumental_is_told_from_a_miss(find):
    assert find(title="Drift") == Found("", instrumental=True)


def test_timed_lyrics_serve_where_there_are_no_plain_ones(find):
    texts = (find(title=f"Wave {number}").text for number in range(100))
    timed = next(text for text in texts if text != WORDS)
    assert read_lyrics(timed, None) == read_lyrics(WORDS, None)


@pytest.mark.parametrize(
    ("fault", "error"),
    [
        ({"kind": "status", "status": 503}, Unavailable),
        ({"kind": "status", "status": 400}, Refused),
        ({"kind": "status", "status": 429}, Throttled),
        ({"kind": "malformed"}, Unavailable),
        ({"kind": "busy"}, Unavailable),
        ({"kind": "status", "status": 503, "nth": 2}, Unavailable),
    ],
)
def test_a_failure_is_never_taken_for_a_miss(find, traffic, fault, error):
    traffic.faults.append(Fault(service="lrclib", **fault))
    with pytest.raises(error):
        find(title="Tide - Remastered")
