import pytest

from analysis.filing import kind_of
from analysis.filing.kinds import DAY
from tests.analysis.tables import table

SONGS = table(
    [
        {"album": f"Album {n // 10}", "liked_at": n * DAY, "genres": (f"genre {n % 7}",)}
        for n in range(200)
    ]
)
NAMES = {
    "period": [
        *("2020", "Mood 2018", "March", "Mix Mar 24", "Summer '21", "fall_2019", "31 Dec 2022"),
        *("2023-04", "2211 glorious", "jan/feb", "12.03.21"),
    ],
    "catch-all": ["Everything", "misc.", "genre unsorted", "My Shazam Tracks", "all my songs"],
    "": [
        *("80s", "2010s", "2010's Pop", "2000-2009", "2010-2019", "1984", "Summer", "Summer 80s"),
        *("Summer of 69", "Marching songs", "Sad songs", "All that jazz", "Top 100", "2001", ""),
    ],
}


@pytest.mark.parametrize(("kind", "name"), [(k, name) for k in NAMES for name in NAMES[k]])
def test_a_name_can_give_the_kind(kind, name):
    assert kind_of(name, SONGS, range(0, 200, 10), []) == kind


def test_one_album_may_have_a_stray_song():
    assert kind_of("Mix", SONGS, range(11), []) == "album"
    assert kind_of("Mix", SONGS, range(15), []) == ""


def test_a_playlist_that_took_every_like_for_a_while_is_a_period():
    every, some = range(50, 80), range(50, 140, 3)
    assert kind_of("Mix", SONGS, every, [n * DAY for n in every]) == "period"
    assert kind_of("Mix", SONGS, some, [n * DAY for n in some]) == ""
    assert kind_of("Mix", SONGS, every, [float("nan")] * 30) == ""


def test_most_of_the_library_is_a_catch_all_unless_it_has_a_genre():
    assert kind_of("Mix", SONGS, range(120), []) == "catch-all"
    assert kind_of("Mix", SONGS.assign(genres=[("dub",)] * 200), range(120), []) == ""


def test_an_empty_playlist_is_of_no_kind():
    assert kind_of("Mix", SONGS, [], []) == ""
