"""What playlists sing about, in words and places. No line of any song is in the result."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from math import log, sqrt

import numpy as np
from pydantic import BaseModel

from analysis.arrays import Points, unit_rows
from analysis.lyrics.cloud import Cloud, lay_out
from analysis.lyrics.reading import Lyrics
from analysis.lyrics.word_vectors import learn_word_vectors

REPRESENTATIVE = 10
CANDIDATES = 150  # a playlist's commonest words; a rarer one represents only a song or two
MOST_SONGS = 1500  # that Word2Vec learns from: more take longer, and change the picture little
PRACTICE = 500_000  # words read in training; with far fewer, all vectors still point one way


class Spot(BaseModel):
    """A place in the PCA picture. Both figures lie between -1 and 1."""

    x: float
    y: float


class WordSpot(Spot):
    text: str


class SongSpot(Spot):
    row: int
    nearest: int  # the place in `playlists` of the one whose centroid is most alike


class PlaylistPicture(BaseModel):
    songs: int  # that have lyrics
    cloud: Cloud
    words: list[WordSpot] = []  # the most representative first
    centroid: Spot | None = None


class Pictures(BaseModel):
    playlists: list[PlaylistPicture]  # in the order given
    new_songs: list[SongSpot] = []  # those that have lyrics with a known word
    note: str = ""  # for the person: why there are only clouds


def picture_playlists(
    lyrics: Sequence[Lyrics | None], playlists: Sequence[Sequence[int]], new_rows: Sequence[int]
) -> Pictures:
    sung = [_sung(lyrics, rows) for rows in playlists]
    everything = _sung(lyrics, sorted({row for songs in sung for row in songs}))
    contents = {row: song.content_counts() for row, song in everything.items()}
    weights = [_word_weights(contents[row] for row in songs) for songs in sung]
    overall = _word_weights(contents.values())
    pictures = [
        PlaylistPicture(songs=len(songs), cloud=lay_out(_set_apart(each, overall)))
        for songs, each in zip(sung, weights, strict=True)
    ]
    try:
        vectors = learn_word_vectors(_sample(sung), PRACTICE)
    except ValueError as problem:
        return Pictures(playlists=pictures, note=str(problem))

    means = np.array([vectors.mean(_words(songs.values())) for songs in sung])
    known = np.flatnonzero(means.any(axis=1))
    middle = _middle(means[known])
    centroids = unit_rows(means - middle)

    chosen = {}
    for index in known:
        words = [word for word in weights[index] if word in vectors.rows][:CANDIDATES]
        points = unit_rows(vectors.points[[vectors.rows[word] for word in words]] - middle)
        nearest = np.argsort(-points @ centroids[index], kind="stable")[:REPRESENTATIVE]
        chosen[index] = {words[each]: points[each] for each in nearest}

    plane = _Plane(centroids[known], [p for words in chosen.values() for p in words.values()])
    for index, placed in chosen.items():
        pictures[index].centroid = Spot(**plane.place(centroids[index]))
        pictures[index].words = [WordSpot(text=w, **plane.place(p)) for w, p in placed.items()]
    new_songs = []
    for row, song in _sung(lyrics, new_rows).items():
        if (mean := vectors.mean(song.words)).any():
            (point,) = unit_rows(mean[None] - middle)
            home = int(known[(centroids[known] @ point).argmax()])
            new_songs.append(SongSpot(row=row, nearest=home, **plane.place(point)))
    return Pictures(playlists=pictures, new_songs=new_songs)


class _Plane:
    """The first two principal axes of the centroids and their words, which count equally."""

    def __init__(self, centroids: Points, words: list[Points]) -> None:
        points = np.vstack([centroids.repeat(REPRESENTATIVE, axis=0), *words])
        self._axes = np.linalg.svd(points - points.mean(axis=0), full_matrices=False).Vh[:2]

    def place(self, point: Points) -> dict[str, float]:
        x, y = (self._axes @ point).tolist()
        return {"x": round(x, 3), "y": round(y, 3)}


def _middle(centroids: Points) -> Points:
    """What all lyrics share. Unless it is taken away, every playlist has the same nearest words.

    The median, because one playlist in another language would drag the mean far off.
    """
    middle = np.asarray(np.median(centroids, axis=0), np.float32)
    if (centroids == middle).all(axis=1).any():  # then that playlist would have no direction
        return np.zeros_like(middle)
    return middle


def _sung(lyrics: Sequence[Lyrics | None], rows: Iterable[int]) -> dict[int, Lyrics]:
    return {int(row): song for row in rows if (song := lyrics[row])}


def _words(songs: Iterable[Lyrics]) -> list[str]:
    return [word for song in songs for word in song.words]


def _word_weights(songs: Iterable[Counter[str]]) -> dict[str, float]:
    """The heaviest first. Repeats count for little, or one chorus would fill the cloud."""
    weights: dict[str, float] = defaultdict(float)
    for counts in songs:
        for word, count in counts.items():
            weights[word] += 1 + log(count) / 2
    return dict(sorted(weights.items(), key=lambda item: -item[1]))


def _set_apart(weights: dict[str, float], overall: dict[str, float]) -> dict[str, float]:
    """Less for words that the other playlists use too, or every cloud would say "love"."""
    return {word: weight * sqrt(weight / overall[word]) for word, weight in weights.items()}


def _sample(playlists: list[dict[int, Lyrics]]) -> list[Lyrics]:
    """Taken from the playlists in turn, so that the small ones are whole."""
    turns = [(turn, row) for songs in playlists for turn, row in enumerate(songs)]
    songs = {row: song for each in playlists for row, song in each.items()}
    return [songs[row] for row in dict.fromkeys(row for _, row in sorted(turns))][:MOST_SONGS]
