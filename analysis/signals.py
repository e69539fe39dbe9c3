"""Turns each thing that is known about songs into a block of numbers, a row per song.

A song that lacks the signal has a row of NaN.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike
from pandas import DataFrame
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.utils.extmath import randomized_svd

from analysis.arrays import Points, principal_components, unit_rows
from analysis.text import Embed, song_text

WIDTH = 64  # columns kept of a wide signal
# Key, mode and liveness are left out: nobody's playlists follow them.
SOUND = (
    *("acousticness", "danceability", "energy", "instrumentalness"),
    *("loudness", "speechiness", "valence"),
)
MOOD = ("energy", "valence")


def sound(songs: DataFrame) -> Points:
    return standard_scores(songs[list(SOUND)])


def mood(songs: DataFrame) -> Points:
    return standard_scores(songs[list(MOOD)])


def tempo(songs: DataFrame) -> Points:
    return _bumps(songs.tempo, np.arange(60, 200, 6), width=8)


def length(songs: DataFrame) -> Points:
    return standard_scores(DataFrame(np.log(songs.duration_ms.astype(float).clip(30e3, 900e3))))


def explicit(songs: DataFrame) -> Points:
    return songs[["explicit"]].to_numpy(np.float32)


def age(songs: DataFrame) -> Points:
    """On a log scale: 2015 and 2023 feel further apart than 1965 and 1973."""
    year = songs.year.astype(float)
    newest = float(year.quantile(0.99))  # one mistyped date would move the maximum
    return _bumps(np.log((newest - year).clip(0) + 3), np.arange(1, 4.6, 0.25), width=0.45)


def year(songs: DataFrame) -> Points:
    return _bumps(songs.year, np.arange(1920, 2051, 4), width=7)


def liked(songs: DataFrame) -> Points:
    """By order and not by date, so that busy years are divided more finely than quiet ones."""
    return _bumps(songs.liked_at.astype(float).rank(pct=True), np.linspace(0, 1, 21), width=0.1)


def text(songs: DataFrame, embed: Embed | None) -> Points:
    if embed is None or songs.empty:
        return unknown(len(songs))
    texts = list(map(song_text, songs.title, songs.artists, songs.album))
    return principal_components(embed(texts), WIDTH)


def tag_words(songs: DataFrame) -> Points:
    """Tags and the words in them, the rare ones counting most. This needs no text model."""
    tagged = songs.genres.map(bool).to_numpy(bool)
    if not tagged.any():
        return unknown(len(songs))
    weights = TfidfVectorizer(analyzer=_tags_and_words, sublinear_tf=True).fit_transform(
        songs.genres
    )
    axes = randomized_svd(weights, min(WIDTH, *weights.shape), n_iter=4, random_state=0)[2]
    return np.where(tagged[:, None], unit_rows(weights @ axes.T), np.nan)


def tag_meaning(songs: DataFrame, embed: Embed | None) -> Points:
    """What the tags mean, so that "bebop" lies near "jazz" in any vocabulary."""
    tagged = songs.genres.map(bool).to_numpy(bool)
    if embed is None or not tagged.any():
        return unknown(len(songs))
    counter = TfidfVectorizer(analyzer=list, use_idf=False)
    counts = counter.fit_transform(songs.genres[tagged])
    # Alone, "house", "metal" and "country" would be read in their everyday sense.
    meanings = embed([f"{tag} music" for tag in counter.get_feature_names_out()])
    reduced = principal_components(unit_rows(counts @ meanings), WIDTH)
    block = unknown(len(songs), reduced.shape[1])
    block[tagged] = reduced
    return block


def unknown(songs: int, width: int = 1) -> Points:
    return np.full((songs, width), np.nan, np.float32)


def _tags_and_words(tags: Sequence[str]) -> list[str]:
    return [*tags, *" ".join(tags).replace("-", " ").split()]


def standard_scores(table: DataFrame) -> Points:
    """A song with only some of the columns counts as average in the rest."""
    table = table.astype(float)
    scores = ((table - table.mean()) / table.std(ddof=0).clip(1e-6)).clip(-3, 3).fillna(0)
    return scores.mask(table.isna().all(axis=1), axis=0).to_numpy(np.float32)


def _bumps(values: ArrayLike, marks: ArrayLike, width: float) -> Points:
    """Nearness to each mark: close values look alike, and all distant ones equally unlike."""
    scale = np.asarray(marks, float)
    inside = np.asarray(values, float).clip(scale[0], scale[-1])
    return unit_rows(np.exp(-(((inside[:, None] - scale) / width) ** 2)))
