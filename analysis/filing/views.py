"""Ways to compare songs: by everything but their lyrics, and by one signal at a time."""

from collections.abc import Sequence

import numpy as np
from pandas import DataFrame
from scipy.sparse import csr_array, hstack

from analysis.arrays import Points
from analysis.filing.likeness import Likeness
from analysis.filing.names import Names
from analysis.signals import SOUND, standard_scores
from analysis.songs import lead_artists
from analysis.vectors import Vectors

# Shares of the squared distance. Company is left out: it is made from the very answers.
BLOCKS = {
    "tag_meaning": 0.5,
    "tag_words": 0.2,
    "text": 0.3,
    "tempo": 0.1,
    "length": 0.05,
    "explicit": 0.05,
    "age": 0.25,
    "year": 0.25,
    "language": 0.3,
    "liked": 0.1,
}
SOUND_WEIGHT = 0.7
FAME_WEIGHT = 0.15
NAME_WEIGHT = 0.12  # of a shared artist, album, label, tags or title words
TYPICAL_DISTANCE = 0.8  # so that even songs drawn at random tell a little about each other
NOISE = 0.3
LONE_NOISE = 0.7  # one signal explains less than all of them
ERA_NOISE = 2.0  # and a date least of all
SHADING = 0.3  # in the second round, the songs themselves only shade their scores
SCORES_NOISE = 1.0
SCORES_BLUR = 0.2
# Lyrics are compared by theme and form, and count as closer still for the words that they share.
LYRICS_DISTANCE = 0.4
LYRICS_TERMS_WEIGHT = 0.8
LYRICS_NOISE = 0.6


def whole_view(songs: DataFrame, vectors: Vectors, names: Names) -> Likeness:
    parts = (
        _joined(vectors, *BLOCKS),
        _sound(songs, vectors),
        fame(songs) * (FAME_WEIGHT / 2) ** 0.5,
    )
    points = np.hstack(parts)
    terms = _terms([names.artists, names.album, names.label, names.tags, names.words], NAME_WEIGHT)
    return Likeness(_scaled(points), terms, NOISE)


def sound_view(songs: DataFrame, vectors: Vectors) -> Likeness:
    points = np.hstack([_joined(vectors, "tempo", "length"), _sound(songs, vectors)])
    return Likeness(_scaled(points), None, LONE_NOISE)


def tags_view(vectors: Vectors) -> Likeness:
    return Likeness(_scaled(_joined(vectors, "tag_meaning", "tag_words")), None, LONE_NOISE)


def text_view(vectors: Vectors) -> Likeness:
    return Likeness(_scaled(_joined(vectors, "text")), None, LONE_NOISE)


def era_view(vectors: Vectors) -> Likeness:
    return Likeness(_scaled(_joined(vectors, "age", "year", "liked")), None, ERA_NOISE)


def scores_view(scores: Points, points: Points) -> Likeness:
    """Where scores barely differ, leaving a song out betrays its playlist.

    So they are blurred, and have no say in the regions.
    """
    return Likeness(np.hstack([scores, SHADING * points]), None, SCORES_NOISE, SCORES_BLUR, points)


def lyrics_view(vectors: Vectors) -> Likeness:
    blocks = [block for name, block in vectors.blocks.items() if name.startswith("lyrics")]
    terms = [table for name, table in vectors.terms.items() if name.startswith("lyrics")]
    points = _scaled(np.hstack(blocks, dtype=np.float32), LYRICS_DISTANCE)
    return Likeness(points, _terms(terms, LYRICS_TERMS_WEIGHT / len(terms)), LYRICS_NOISE)


def fame(songs: DataFrame) -> Points:
    """The popularity of the song and of its artist's biggest: some playlists take only hits."""
    biggest = songs.popularity.groupby(lead_artists(songs)).transform("max")
    ranks = DataFrame({"song": songs.popularity, "artist": biggest}).rank()
    return np.nan_to_num(standard_scores(ranks))


def _sound(songs: DataFrame, vectors: Vectors) -> Points:
    """Each feature twice: the figure pooled with the artist's, and the song's own rank."""
    pooled = vectors.blocks["sound"].astype(np.float32)
    own = standard_scores(songs[list(SOUND)].rank()) / len(SOUND) ** 0.5
    own = np.where(np.isnan(own), pooled, own)
    return np.asarray(np.hstack([0.8 * pooled, 0.6 * own]) * SOUND_WEIGHT**0.5)


def _joined(vectors: Vectors, *names: str) -> Points:
    return np.hstack([vectors.blocks[n].astype(np.float32) * BLOCKS[n] ** 0.5 for n in names])


def _terms(tables: Sequence[csr_array], weight: float) -> csr_array:
    return hstack(tables, format="csr") * weight**0.5


def _scaled(points: Points, distance: float = TYPICAL_DISTANCE) -> Points:
    spread = float(np.sqrt(2 * points.var(axis=0).sum()))
    return np.asarray((points - points.mean(axis=0)) * (distance / max(spread, 0.1)))
