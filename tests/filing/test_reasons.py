import pytest

from analysis.filing import reason
from analysis.filing.reasons import NOTHING
from analysis.vectors import build_vectors
from tests.analysis.tables import table
from tests.filing.libraries import DISCO, METAL, lyrics_of, three_styles


def said(shared: dict, lyrics=()) -> str:
    """Of a song that has this in common with four of a playlist's five songs."""
    songs = table([{"artists": (f"No. {n}",)} | (shared if n < 5 else {}) for n in range(60)])
    return reason(songs, build_vectors(songs, None, lyrics=lyrics), 0, range(1, 6))


@pytest.mark.parametrize(
    ("shared", "start"),
    [
        ({"artists": ("Ada",), "genres": ("dub",)}, "Ada is on"),
        ({"album": "Cats"}, "It is from “Cats”, like"),
        ({"genres": ("uk garage",)}, "It is tagged UK garage, like"),
        ({"year": 1971}, "It came out in 1971, around the same time as"),
        ({"acousticness": 0.9}, "It sounds acoustic, like"),
        ({"title": "사랑해요 그대를 영원히"}, "It seems to be in Korean, like"),
    ],
)
def test_it_names_what_sets_the_playlist_apart(shared, start):
    assert said(shared) == f"{start} 4 of the 5 songs there."


def test_lyrics_can_be_the_reason():
    lyrics = lyrics_of(["metal"] * 5 + ["disco"] * 55)
    assert said({}, lyrics).startswith("Its lyrics are close in wording to")


def test_what_every_song_has_is_no_reason():
    assert said({}) == NOTHING


def test_a_member_does_not_count_itself():
    assert reason(*three_styles(), 0, METAL[:4]) == "metal-0 is on all 3 songs there."


@pytest.mark.parametrize("members", [[], [0], DISCO])
def test_no_link_is_invented(members):
    assert reason(*three_styles(), 0, members) == NOTHING
