"""The autoencoder's playlists, the similarity coefficient and the recommender."""

import numpy as np
import pytest

from analysis.finding import Discovery, Titled, discover, nearest_playlists
from analysis.finding.autoencoder import drawn_songs
from analysis.finding.likeness import Likeness
from analysis.vectors import build_vectors
from tests.finding.builders import ask, rows_of, styles_of


def drawn(songs, playlists, members, growing):
    """From song 0, whose cluster is `members`."""
    likeness = Likeness(songs, build_vectors(songs, None), [Titled("", each) for each in playlists])
    clusters = np.isin(songs.index, members).astype(int)
    return list(drawn_songs(clusters, likeness, [0], songs.index.to_numpy() > 0, growing))


def test_it_adds_the_songs_of_the_seeds_cluster_nearest_by_playlists(songs):
    playlists = [[0, 50, 100, 200], [0, 100, 200]]
    assert drawn(songs, playlists, [0, 1, 50, 100], growing=False) == [100, 50, 1]


def test_growing_also_follows_the_songs_that_it_added(songs):
    far = rows_of("disco")[:10]
    playlists, members = [[0, far[0]], far], [*range(20), *far]
    plain, grown = (drawn(songs, playlists, members, growing)[:12] for growing in (False, True))
    assert set(plain) & set(far) == {far[0]}
    assert len(set(grown) & set(far)) > 1


@pytest.mark.parametrize("method", ["autoencoder", "autoencoder-growing"])
def test_the_autoencoder_keeps_to_the_style_until_its_clusters_run_out(finder, songs, method):
    rows = ask(finder, seeds=rows_of("piano")[:2], method=method, size=1000).rows
    assert set(styles_of(rows[:10])) == {"piano"}
    assert sorted(rows) == list(songs.index)


def test_the_nearest_playlists_come_by_the_similarity_coefficient():
    lists = [range(2, 11), [7, 8], [0, 1, 2, 3, 3], [], [0]]
    nearest = nearest_playlists([0, 1, 2, 3], [Titled("", rows) for rows in lists])
    assert nearest == [(2, 0), (4, 0.5), (0, pytest.approx(1 - 2 / 6))]


def test_discoveries_are_ranked_by_how_many_kindred_playlists_hold_them():
    mine = [set("abcdefghij"), {"z"}, set()]
    kindred = [("had", "a"), ("once", "b"), ("twice", "c"), ("twice", "c")]
    too_far = [("never", "a"), ("twice", "b")]
    others = [kindred, [("had", "a"), ("had", "b"), ("twice", "c")], too_far, [("other", "z")]]
    assert discover(mine, others, {"had"}) == [
        Discovery("twice", 2, 0),
        Discovery("once", 1, 0),
        Discovery("other", 1, 1),
    ]
