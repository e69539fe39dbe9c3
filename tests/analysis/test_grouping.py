from math import isqrt

import numpy as np
import pytest
from threadpoolctl import threadpool_limits

from analysis.fit import assess
from analysis.grouping import LARGEST, SMALLEST, automatic_count, extend, group
from analysis.vectors import build_vectors
from tests.analysis.tables import blobs, embed, library, purity

pytestmark = pytest.mark.filterwarnings("error")


def test_clumps_of_unequal_size_are_found_and_numbered_largest_first():
    points, truth = blobs(90, 70, 50, 40, 30, 25, 20, 15)
    assert np.array_equal(group(points), truth)


def test_a_few_strays_join_a_playlist_and_do_not_make_one():
    points, truth = blobs(60, 50, 40, 30, 3, 1)
    labels = group(points)
    assert np.bincount(labels).min() >= SMALLEST
    assert purity(labels[:180], truth[:180]) == 1


def test_a_huge_clump_is_split():
    sizes = np.bincount(group(blobs(1300, *[20] * 30)[0]))
    assert sizes.min() >= SMALLEST and sizes.max() <= LARGEST


def test_there_are_never_more_groups_than_the_root_of_the_songs():
    assert group(blobs(*[13] * 40)[0]).max() < isqrt(13 * 40)


def test_overlapping_styles_leave_no_loose_group():
    points, _ = blobs(*[100] * 12, spread=0.9)
    assert assess(points, group(points)).cohesion.min() >= 0.5


def test_songs_without_any_pattern_still_make_playlists():
    points = np.random.default_rng(0).normal(size=(1200, 64)).astype(np.float32)
    sizes = np.bincount(group(points))
    assert sizes.min() >= SMALLEST and sizes.max() <= LARGEST


def test_copies_stay_together_however_many():
    assert np.bincount(group(blobs(600, 30, spread=0)[0])).tolist() == [600, 30]


@pytest.mark.parametrize("count", [1, 2, 7, 59, 60])
def test_a_count_is_met_exactly(count):
    sizes = np.bincount(group(blobs(30, 20, 10)[0], count))
    assert len(sizes) == count
    assert sizes.tolist() == sorted(sizes, reverse=True) and sizes.all()


def test_a_count_is_not_spent_on_a_few_strays():
    assert np.bincount(group(blobs(100, 60, 2)[0], 3)).min() >= SMALLEST


def test_a_count_is_met_as_far_as_the_songs_differ():
    points, truth = blobs(30, 20, spread=0)
    assert np.array_equal(group(points, 5), truth)


@pytest.mark.parametrize(("count", "message"), [(0, "at least one"), (11, "too few songs")])
def test_an_impossible_count_is_refused_plainly(count, message):
    with pytest.raises(ValueError, match=message):
        group(blobs(10)[0], count)


def test_the_same_songs_give_the_same_groups_on_any_number_of_threads():
    def groups(threads):
        with threadpool_limits(threads):
            return group(build_vectors(library(200)[0], embed).points())

    assert np.array_equal(groups(1), groups(2))


def test_the_automatic_count_keeps_playlists_a_usable_size():
    assert [automatic_count(n) for n in (0, 1, 10, 23)] == [0, 1, 1, 1]
    assert all(SMALLEST <= n / automatic_count(n) <= LARGEST for n in (24, 300, 9000, 100_000))


def test_new_songs_join_their_like_and_old_ones_stay():
    points, truth = blobs(30, 30, 30)
    edited = np.array([7, 0, 3])[truth]
    edited[1] = 3
    new = np.arange(90) % 10 == 0
    labels = np.where(new, -1, edited)
    assert np.array_equal(extend(points, labels), edited)
    assert (labels[new] == -1).all()


def test_extending_no_groups_makes_some():
    points, _ = blobs(40, 30)
    assert np.array_equal(extend(points, np.full(70, -1)), group(points))
