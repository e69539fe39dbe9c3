import numpy as np

from analysis.explain import explain
from tests.describing.builders import library, songs


def explanation(song, others, neighbours=(1, 2)):
    table, _ = library(song, others)
    return explain(table, 0, np.arange(len(table)), np.array(neighbours, dtype=int))


def test_it_says_what_a_song_shares_with_its_playlist():
    song = songs(1, genres=("soul", "funk"), energy=0.5, year=1972, artists=("Pell",))
    others = songs(
        4,
        genres=[("soul",), ("soul", "funk"), ("soul",), ()],
        energy=0.55,
        year=[1970, 1971, 1974, 1975],
        artists=[("Pell",), ("Oda Wren",), ("Oda Wren", "Pell"), ()],
    )
    assert explanation(song, others) == [
        "It shares the genre soul with 75% of the other songs and funk with 25%.",
        "It is close to the typical song here in energy.",
        "It came out in 1972, and most of the others are from 1970 to 1975.",
        "Pell is on 2 other songs here, and this one is closest to “Song 0” by Pell and "
        "“Song 1” by Oda Wren.",
    ]


def test_it_admits_where_a_song_differs():
    song = songs(1, genres=("polka",), energy=0.9, tempo=170, year=2020)
    others = songs(genres=("folk",), energy=0.2, tempo=90, year=1965)
    assert explanation(song, others)[:3] == [
        "It is tagged polka, unlike any other song here.",
        "It is more energetic and faster than the typical song here.",
        "It came out in 2020, whereas most of the others are from 1965.",
    ]


def test_it_names_the_missing_signals():
    assert explanation(songs(1), songs(genres=("folk",), energy=0.2), neighbours=[1]) == [
        "It is closest to “Song 0”.",
        "Nothing is known of its genres, sound or release year, so the match is less sure.",
    ]


def test_it_claims_no_likeness_to_songs_of_which_nothing_is_known():
    song = songs(1, genres=("folk",), energy=0.2, year=1999)
    assert explanation(song, songs(3), neighbours=[]) == [
        "It is tagged folk, but no other song here has tags.",
        "Nothing is known of how the other songs here sound.",
        "It came out in 1999.",
        "It shares no known artist with the 3 other songs here.",
    ]


def test_a_song_on_its_own_is_not_compared_with_itself():
    only = np.array([0])
    assert "only song" in explain(songs(1, genres=("folk",)), 0, only, only)[0]
