from itertools import pairwise

import numpy as np
import pytest

from analysis.order import ORDERS, play_order
from tests.describing.builders import songs


def ordered(table, order="flow"):
    return play_order(table, np.arange(len(table)), order).tolist()


def random_songs(count, seed=0, **columns):
    random = np.random.default_rng(seed)
    return songs(
        count,
        tempo=random.uniform(70, 180, count).tolist(),
        key=random.integers(12, size=count).tolist(),
        mode=random.integers(2, size=count).tolist(),
        energy=random.random(count).tolist(),
        **columns,
    )


@pytest.mark.parametrize("order", ORDERS)
@pytest.mark.parametrize("rows", [[], [4], [9, 2, 5, 0, 7]])
def test_every_order_keeps_the_songs_whatever_is_missing(order, rows):
    gappy = random_songs(10)
    gappy.loc[::2, ["tempo", "key", "energy"]] = [0, -1, np.nan]
    for table in (gappy, songs(10)):
        assert sorted(play_order(table, np.array(rows, dtype=int), order)) == sorted(rows)


def test_energy_rises_and_unknown_songs_come_last():
    assert ordered(songs(4, energy=[0.9, np.nan, 0.1, 0.5]), "energy") == [2, 3, 0, 1]


def test_the_newest_like_comes_first():
    assert ordered(songs(4, liked_at=[10, np.nan, 30, 20]), "liked") == [2, 3, 0, 1]


def test_a_shuffle_is_the_same_each_time():
    assert ordered(songs(), "shuffle") == ordered(songs(), "shuffle") != list(range(20))


def test_an_unknown_order_is_refused():
    with pytest.raises(ValueError, match="flow"):
        ordered(songs(), "backwards")


def test_flow_takes_far_smaller_steps_than_a_shuffle():
    table = random_songs(200)
    flow, shuffle = (
        table["energy"][ordered(table, order)].diff().abs().mean() for order in ("flow", "shuffle")
    )
    assert flow < shuffle / 2


def test_flow_hears_a_doubled_tempo_as_the_same():
    assert ordered(songs(3, tempo=[70, 95, 140])) == [0, 2, 1]


def test_flow_goes_to_the_relative_minor_and_then_round_the_fifths():
    c_major, c_sharp_major, g_major, a_minor = range(4)
    table = songs(4, key=[0, 1, 7, 9], mode=[1, 1, 1, 0])
    assert ordered(table) == [c_major, a_minor, g_major, c_sharp_major]


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize(
    ("leads", "unavoidable"), [("AAAAAABBBCC", 0), ("AAAABBBB", 0), ("AAAAAAABC", 4)]
)
def test_flow_repeats_an_artist_only_when_it_must(leads, unavoidable, seed):
    table = random_songs(len(leads), seed, artists=[(lead,) for lead in leads])
    assert sum(leads[a] == leads[b] for a, b in pairwise(ordered(table))) == unavoidable


def test_flow_keeps_a_guest_away_from_their_own_songs():
    table = songs(3, artists=[("A", "B"), ("B",), ("C",)], energy=[0.1, 0.2, 0.9])
    assert ordered(table) == [0, 2, 1]


def test_flow_parts_songs_with_one_guest_that_were_left_to_the_end():
    artists = [("A",), ("B",), ("C", "Guest"), ("D", "Guest")]
    assert ordered(songs(4, artists=artists, energy=[0.1, 0.2, 0.8, 0.9])) == [0, 3, 1, 2]
