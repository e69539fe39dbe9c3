import numpy as np

from analysis.filing import predict_genres
from analysis.lyrics import read_lyrics
from analysis.vectors import build_vectors
from tests.analysis.tables import table
from tests.filing.libraries import lyrics_of

TAGS = {"metal": ("doom metal",), "country": ("country", "folk"), "disco": ("disco",)}
GENRES = [*TAGS] * 24


def predicted(tags, lyrics, artists=24):
    songs = table([{"genres": t, "artists": (f"No. {n % artists}",)} for n, t in enumerate(tags)])
    return predict_genres(songs, build_vectors(songs, None, lyrics=lyrics))


def test_an_untagged_song_with_lyrics_gets_its_genres():
    tags = [(), (), (), *map(TAGS.get, GENRES)]
    result = predicted(tags, lyrics_of(["metal", "country", "", *GENRES]))
    named = {row: {genre for genre, _ in found} for row, found in result.guesses.items()}
    assert named == {0: {"metal"}, 1: {"country", "folk"}}
    assert (result.report.songs, result.report.artists) == (72, 24)
    assert result.report.accuracy > 0.9 > result.report.baseline


def test_a_mistagged_song_is_reported():
    report = predicted([*map(TAGS.get, GENRES)], lyrics_of(["disco", *GENRES[1:]])).report
    assert [(m.row, m.true, m.predicted) for m in report.mistakes] == [(0, "metal", "disco")]
    order = [score.genre for score in report.genres]
    assert report.confusion[order.index("metal")][order.index("disco")] == 1


def test_knowing_an_artists_own_words_earns_nothing():
    words = np.random.default_rng(0).choice(list("bdfgklmnprst"), (24, 8, 6))
    lyrics = [read_lyrics(" ".join(map("".join, each)), None) for each in words] * 3
    assert predicted([*map(TAGS.get, GENRES)], lyrics).report.accuracy < 0.6


def test_too_little_to_learn_from_gives_nothing():
    tags = [*map(TAGS.get, GENRES)]
    assert predicted(tags, []) is None
    assert predicted(tags, lyrics_of(GENRES), artists=3) is None
    assert predicted([("disco",)] * 72, lyrics_of(GENRES)) is None
