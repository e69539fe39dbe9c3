import numpy as np
import pytest

from analysis.fit import assess, nearest
from tests.analysis.tables import blobs

pytestmark = pytest.mark.filterwarnings("error")

LINE = np.array([[0], [1], [3], [7], [15]], np.float32)


def test_separate_groups_of_any_size_are_fully_cohesive():
    fit = assess(*blobs(40, 5, 1))
    assert fit.cohesion.tolist() == [1, 1, 1]
    assert (fit.next_best == -1).all()


def test_groups_drawn_at_random_are_loose():
    points, _ = blobs(90)
    assert assess(points, np.arange(90) % 3).cohesion.max() < 0.45


def test_a_misplaced_song_is_doubtful_untypical_and_pointed_home():
    points, labels = blobs(30, 30, 30)
    labels[0] = 2
    fit = assess(points, labels)
    assert np.flatnonzero(fit.next_best >= 0).tolist() == [0]
    assert fit.typicality.argmin() == 0
    assert fit.next_best[0] == 0


def test_a_song_in_no_playlist_counts_against_none():
    points, labels = blobs(30, 30)
    labels[-5:] = -1
    fit = assess(points, labels)
    assert fit.cohesion.tolist() == [1, 1]
    assert (fit.next_best == -1).all()


def test_an_emptied_group_has_no_cohesion():
    points, truth = blobs(20, 20)
    fit = assess(points, truth * 2)
    assert fit.cohesion.tolist() == [1, 0, 1]


@pytest.mark.parametrize("label", [0, -1])
def test_without_another_group_there_is_no_next_best(label):
    assert assess(LINE, np.full(5, label)).next_best.tolist() == [-1] * 5


def test_the_nearest_songs_come_in_order_from_those_offered():
    assert nearest(LINE, 2, np.array([4, 3, 2, 0]), 2).tolist() == [0, 3]
    assert nearest(LINE, 2, np.array([2]), 2).tolist() == []
