import numpy as np
import pytest

from analysis import published
from analysis.published import METHODS, autoencoder_kmeans, elbow_kmeans, hdbscan
from analysis.songs import AUDIO_FEATURES
from tests.analysis.tables import library, purity, table

pytestmark = pytest.mark.filterwarnings("error")
every_method = pytest.mark.parametrize("method", METHODS.values())

AUDIO = list(AUDIO_FEATURES)


@pytest.fixture(autouse=True)
def brief_training(monkeypatch):
    monkeypatch.setattr(published, "MOST_EXAMPLES", 1500)


def test_the_elbow_is_at_the_true_number_of_styles():
    songs, style = library()
    found = elbow_kmeans(songs)
    assert np.array_equal(np.bincount(found.labels), [40, 40, 40])
    assert purity(found.labels, style) == 1
    assert [k for k, _ in found.elbow] == list(range(2, 41))


@pytest.mark.parametrize("method", [elbow_kmeans, autoencoder_kmeans])
def test_a_given_count_is_met_and_songs_without_features_are_placed(method):
    songs, style = library()
    songs.loc[:1, AUDIO] = np.nan
    found = method(songs, 3)
    assert set(found.labels) == {0, 1, 2}
    assert purity(found.labels[2:], style[2:]) == 1
    assert found.elbow == []


def test_hdbscan_finds_the_clumps_and_calls_songs_without_features_noise():
    songs, style = library()
    songs.loc[:14, AUDIO] = np.nan
    labels = hdbscan(songs).labels
    assert (labels[:15] == -1).all()
    assert purity(labels[15:], style[15:]) == 1


def test_a_count_keeps_only_the_largest_of_hdbscans_clumps():
    assert set(hdbscan(library()[0], 2).labels) == {-1, 0, 1}


@every_method
@pytest.mark.parametrize("size", [1, 2, 30])
def test_identical_songs_are_not_divided(method, size):
    labels = method(table([{}] * size)).labels
    assert len(labels) == size and len(set(labels)) == 1


@every_method
def test_a_library_without_audio_features_is_refused_plainly(method):
    with pytest.raises(ValueError, match="needs audio features"):
        method(table([dict.fromkeys(AUDIO, np.nan)] * 20))


@every_method
def test_more_playlists_than_songs_are_refused_plainly(method):
    with pytest.raises(ValueError, match="too few songs"):
        method(table([{}] * 3), 4)
