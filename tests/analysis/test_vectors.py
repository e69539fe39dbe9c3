import numpy as np
import pytest

from analysis.fit import assess
from analysis.grouping import group
from analysis.lyrics import read_lyrics
from analysis.projection import quick_map
from analysis.songs import AUDIO_FEATURES
from analysis.vectors import LEANS, Vectors, build_vectors
from tests.analysis.tables import embed, library, purity, table
from tests.lyrics.texts import text_about

pytestmark = pytest.mark.filterwarnings("error")

AUDIO = list(AUDIO_FEATURES)
TITLES = ("the night is young", "la canción de mi corazón")


def without(songs, signal, rows=slice(None)):
    songs = songs.copy()
    gone = songs.index.isin(songs.index[rows])
    if signal == "tags":
        songs["genres"] = [() if g else tags for g, tags in zip(gone, songs.genres, strict=True)]
    else:
        songs.loc[gone, {"audio": AUDIO, "era": ["year"]}[signal]] = np.nan
    return songs


@pytest.mark.parametrize("model", [embed, None])
@pytest.mark.parametrize("signal", ["audio", "tags", "era"])
def test_styles_are_found_without_any_one_signal(signal, model):
    songs, style = library()
    vectors = build_vectors(without(songs, signal), model)
    assert not vectors.known[signal].any()
    assert vectors.known["text"].all() == (model is not None)
    assert purity(group(vectors.points(), 3), style) == 1


@pytest.mark.parametrize("signal", ["audio", "tags", "era"])
def test_songs_are_not_grouped_by_what_they_lack(signal):
    songs, style = library()
    lacking = np.arange(len(songs)) // 4 % 3 == 0  # whole artists
    vectors = build_vectors(without(songs, signal, lacking), embed)
    assert np.array_equal(vectors.known[signal], ~lacking)
    assert purity(group(vectors.points()), style) == 1


@pytest.mark.parametrize("lean", ["", *LEANS])
@pytest.mark.parametrize("size", [0, 1, 2, 10])
def test_a_tiny_library_is_one_playlist(size, lean):
    points = build_vectors(library()[0][:size], embed, [range(size), []]).points(lean)
    labels = group(points)
    assert labels.tolist() == [0] * size
    assert (assess(points, labels).next_best == -1).all()
    assert np.isfinite(quick_map(points)).all()


def test_identical_songs_are_one_playlist():
    assert not group(build_vectors(table([{"genres": ("pop",)}] * 100), embed).points()).any()


def test_songs_of_which_nothing_is_known_are_still_placed():
    songs = table([{"title": "", "artists": (), "duration_ms": np.nan}] * 50)
    points = build_vectors(without(without(songs, "audio"), "era"), None).points()
    assert not group(points).any()


def test_a_single_artist_is_divided_by_what_differs():
    songs, style = library()
    songs["artists"], songs["genres"] = [("Ana",)] * len(songs), [("pop",)] * len(songs)
    assert purity(group(build_vectors(songs, embed).points()), style) == 1


def test_stored_vectors_give_identical_points():
    vectors = build_vectors(library()[0], embed, [range(30)])
    restored = Vectors.from_bytes(vectors.to_bytes())
    assert all(np.array_equal(restored.points(lean), vectors.points(lean)) for lean in ("", *LEANS))
    assert all(np.array_equal(restored.known[name], mask) for name, mask in vectors.known.items())


@pytest.mark.parametrize("lean", LEANS)
def test_a_lean_decides_among_traits_that_cut_across_each_other(lean):
    draws = np.random.default_rng(0).integers(2, size=(len(LEANS), 300))
    sides = dict(zip(LEANS, draws, strict=True))
    songs = table(
        [
            {
                "artists": (f"artist-{row}",),
                "genres": (("rock", "soul")[sides["genre"][row]],),
                "energy": (0.2, 0.8)[sides["mood"][row]],
                "valence": (0.2, 0.8)[sides["mood"][row]],
                "year": (1965, 1985)[sides["era"][row]],
                "title": TITLES[sides["language"][row]],
                "liked_at": (1.5e9, 1.7e9)[sides["liked"][row]],
            }
            for row in range(300)
        ]
    )
    themes = [("sea", "farm")[side] for side in sides["themes"]]
    lyrics = [read_lyrics(text_about(theme, row), embed) for row, theme in enumerate(themes)]
    vectors = build_vectors(songs, embed, lyrics=lyrics if lean == "themes" else ())
    assert purity(group(vectors.points(lean), 2), sides[lean]) == 1


def test_an_unknown_lean_is_refused():
    with pytest.raises(ValueError, match="Choose a lean"):
        build_vectors(library()[0], None).points("colour")


def test_the_persons_playlists_settle_what_nothing_else_does():
    songs, _ = library()
    songs["artists"] = [(f"artist-{row}",) for row in songs.index]
    songs.loc[:39, AUDIO] = songs.loc[0, AUDIO].to_numpy(float)
    vectors = build_vectors(songs, None, [range(0, 40, 2), range(1, 40, 2)])
    assert vectors.known["company"].tolist() == [True] * 40 + [False] * 80
    assert purity(group(vectors.points()[:40], 2), np.arange(40) % 2) == 1


def test_a_catch_all_and_a_single_album_change_nothing():
    songs, _ = library()
    plain = build_vectors(songs, embed)
    vectors = build_vectors(songs, embed, [range(100), range(4)])
    assert vectors.known["company"].sum() == 100
    assert np.array_equal(vectors.points(), plain.points())
