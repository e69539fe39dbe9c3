import numpy as np
from sklearn.neighbors import NearestNeighbors

from analysis import neighbours as module
from analysis.neighbours import neighbours
from tests.analysis.tables import blobs


def exact(points, count):
    return NearestNeighbors(n_neighbors=count).fit(points).kneighbors(return_distance=False)


def test_a_small_library_is_searched_exactly():
    points, _ = blobs(300, 300, spread=1)
    assert (neighbours(points, 5) == exact(points, 5)).mean() > 0.999


def test_a_large_library_is_searched_in_part_and_loses_little(monkeypatch):
    monkeypatch.setattr(module, "CANDIDATES", 300)
    points, _ = blobs(*[100] * 20, spread=0.6)
    shared = (neighbours(points, 10)[:, :, None] == exact(points, 10)[:, None]).any(axis=2)
    assert shared.mean() > 0.95


def test_a_song_is_not_its_own_neighbour_even_among_copies():
    found = neighbours(np.ones((4, 3), np.float32), 10)
    assert found.tolist() == [[1, 2, 3], [0, 2, 3], [0, 1, 3], [0, 1, 2]]
