from collections import Counter

import numpy as np
import pytest
from pydantic import ValidationError

from analysis.finding import Request, Titled, first_of
from analysis.songs import AUDIO_FEATURES
from tests.analysis.tables import embed, table
from tests.finding.builders import ask, finder_for, rows_of, styles_of

JAZZ, METAL, DISCO = map(rows_of, ("jazz", "metal", "disco"))


def test_the_seeds_come_first_and_then_songs_of_their_style(finder):
    rows = ask(finder, seeds=[JAZZ[7], JAZZ[0], JAZZ[7]], size=20).rows
    assert rows[:2] == [JAZZ[7], JAZZ[0]]
    assert len(set(rows)) == 20
    assert set(rows) <= set(JAZZ)


@pytest.mark.parametrize(("jazz", "metal"), [(1, 1), (2, 2), (4, 1)])
def test_seeds_of_two_styles_give_both_and_not_their_average(finder, jazz, metal):
    rows = ask(finder, seeds=JAZZ[:jazz] + METAL[:metal], size=30).rows[jazz + metal :]
    counts = Counter(styles_of(rows))
    assert set(counts) == {"jazz", "metal"}
    assert min(counts.values()) >= 0.5 * len(rows) * metal / (jazz + metal)


def test_songs_that_keep_company_with_the_seeds_rise(songs, finder):
    friends = JAZZ[:2] + JAZZ[-6:]
    with_company = finder_for(songs, [Titled("Ours", friends), Titled("Empty", [])])
    assert set(ask(with_company, seeds=JAZZ[:2], size=8).rows) == set(friends)
    assert set(ask(finder, seeds=JAZZ[:2], size=8).rows) != set(friends)


def test_the_cap_per_artist_counts_seeds_and_removes_none(finder, songs):
    rows = ask(finder, seeds=JAZZ[:3], per_artist=2, size=15).rows
    counts = Counter(songs.artists[rows])
    assert (rows[:3], len(rows)) == (JAZZ[:3], 15)
    assert counts.pop(songs.artists[JAZZ[0]]) == 3
    assert max(counts.values()) == 2


@pytest.mark.parametrize("minutes", [20, 60, 300])
def test_a_length_in_minutes_is_met_to_within_half_a_song(finder, songs, minutes):
    rows = ask(finder, seeds=JAZZ[:1], minutes=minutes).rows
    assert abs(songs.duration_ms[rows].sum() / 60_000 - minutes) <= 2.5


def test_adventure_brings_in_more_artists_and_is_repeatable(finder, songs):
    safe, bold, again = (ask(finder, seeds=JAZZ[:1], adventure=a).rows for a in (0, 1, 1))
    assert songs.artists[bold].nunique() > songs.artists[safe].nunique()
    assert bold == again


def test_more_like_this_keeps_the_song_and_adds_its_like(finder):
    rows = ask(finder, seeds=JAZZ[:2], more=DISCO[:1], size=20).rows
    assert rows[2] == DISCO[0]
    assert styles_of(rows).count("disco") > 3


def test_not_this_drops_the_song_and_sinks_its_like(finder):
    seeds = [JAZZ[0], METAL[0]]
    before = ask(finder, seeds=seeds, size=20).rows
    unwanted = [row for row in before[2:] if row in METAL][:2]
    after = ask(finder, seeds=seeds, less=unwanted, size=20).rows
    assert not set(unwanted) & set(after)
    assert styles_of(after).count("metal") < styles_of(before).count("metal") - 2


def test_only_songs_of_the_pool_are_added(finder):
    rows = ask(finder, seeds=JAZZ[:1], among=DISCO[:4]).rows
    assert sorted(rows) == JAZZ[:1] + DISCO[:4]
    assert ask(finder, seeds=JAZZ[:1], among=[]).rows == JAZZ[:1]


def test_with_nothing_to_resemble_the_pool_keeps_its_order_within_the_limits(songs):
    def first(**asked):
        return first_of(songs, Request(among=JAZZ[::-1], **asked)).rows

    assert first(size=3, less=[39]) == [38, 37, 36]
    assert first(size=3, per_artist=1) == [39, 34, 29]
    assert first(minutes=10) == [39, 38]  # 5 and 4.5 minutes


def test_a_size_beyond_the_library_gives_all_of_it(finder, songs):
    assert sorted(ask(finder, seeds=[0], size=10_000).rows) == list(songs.index)


def test_a_whole_library_can_be_the_seeds(finder, songs):
    assert ask(finder, seeds=list(songs.index), size=500).rows == list(songs.index)


@pytest.mark.parametrize(
    ("asked", "message"),
    [
        ({}, "Choose a song or type"),
        ({"words": " \n"}, "Choose a song or type"),
        ({"seeds": [1], "less": [1]}, "Choose a song or type"),
        ({"seeds": [10_000]}, "not in the library"),
        ({"seeds": [-1]}, "not in the library"),
        ({"words": "jazz", "method": "autoencoder"}, "starts from songs"),
        ({"seeds": [1], "method": "songwards"}, "starts from words"),
    ],
)
def test_a_request_that_cannot_be_answered_says_why(finder, asked, message):
    with pytest.raises(ValueError, match=message):
        ask(finder, **asked)


@pytest.mark.parametrize("asked", [{"size": 0}, {"minutes": 0}, {"adventure": 2}])
def test_a_request_refuses_impossible_numbers(asked):
    with pytest.raises(ValidationError):
        Request(**asked)


@pytest.mark.parametrize("count", [1, 2, 5])
@pytest.mark.parametrize("model", [None, embed])
def test_a_tiny_library_of_bare_names_is_answered(count, model):
    bare = dict.fromkeys([*AUDIO_FEATURES, "year", "duration_ms"], np.nan) | {"artists": ()}
    finder = finder_for(table([bare] * count), embed=model)
    for asked in ({"seeds": [0]}, {"seeds": [0], "minutes": 60}, {"words": "sad 90s jazz"}):
        assert sorted(ask(finder, **asked).rows) == list(range(count))
    assert not ask(finder, "sad 90s jazz").good_match
