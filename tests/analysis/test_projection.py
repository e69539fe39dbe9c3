import numpy as np
import pytest

from analysis.neighbours import neighbours
from analysis.projection import quick_map, tsne_map
from tests.analysis.tables import blobs

pytestmark = [
    pytest.mark.filterwarnings("error"),
    pytest.mark.parametrize("draw", [quick_map, tsne_map]),
]


def test_a_map_keeps_like_with_like_and_is_the_same_each_time(draw):
    points, truth = blobs(30, 30, 30)
    flat = draw(points)
    assert (truth[neighbours(flat, 5)] == truth[:, None]).all()
    assert np.array_equal(flat, draw(points))


@pytest.mark.parametrize("size", [0, 1, 3, 12])
def test_a_few_songs_get_a_place_each(draw, size):
    flat = draw(blobs(size)[0])
    assert flat.shape == (size, 2) and np.isfinite(flat).all()


def test_identical_songs_share_a_place(draw):
    assert len(np.unique(draw(np.ones((50, 1), np.float32)), axis=0)) == 1
