"""Guesses the genres of untagged songs from their lyrics, and tests itself on the tagged ones."""

from collections import Counter

import numpy as np
from pandas import DataFrame
from pydantic import BaseModel
from sklearn.metrics import confusion_matrix, precision_recall_fscore_support

from analysis.arrays import Labels, Mask, Points, Rows
from analysis.filing.blend import blend, sample_of
from analysis.filing.confidence import calibrated
from analysis.filing.opinions import of_lyrics
from analysis.filing.result import in_any
from analysis.filing.views import lyrics_view
from analysis.genres import FAMILIES, SCENES
from analysis.songs import lead_artists
from analysis.traits import Words, genre_words
from analysis.vectors import Vectors

FOLDS = 5
FEWEST_SONGS = 15
FEWEST_ARTISTS = FOLDS  # with fewer, a genre could not be told from its artists
MOST_GENRES = 12
UNIVERSAL = 0.9  # a genre that this share of the songs have is not worth guessing
MOST_GUESSES = 3
FURTHER_GUESS = 0.35  # the confidence that any guess but the first needs
MISTAKES = 10


class GenreScore(BaseModel):
    genre: str
    precision: float
    recall: float
    support: int


class Mistake(BaseModel):
    row: int
    true: str
    predicted: str


class GenreReport(BaseModel):
    """Cross-validated, with each artist's songs in one fold.

    A first guess is right if it is any of the song's genres, and else counts against its first.
    """

    songs: int
    artists: int
    accuracy: float
    baseline: float  # the accuracy of always naming the commonest genre
    macro_f1: float
    genres: list[GenreScore]
    confusion: list[list[int]]  # a row per true genre, in the order of `genres`
    mistakes: list[Mistake]


class GenreGuesses(BaseModel):
    guesses: dict[int, list[tuple[str, float]]]  # by row: genres and confidences, best first
    report: GenreReport


def predict_genres(songs: DataFrame, vectors: Vectors) -> GenreGuesses | None:
    """None if there is too little to learn from."""
    tags, artists, sung = genre_words(songs), lead_artists(songs), vectors.known["lyrics"]
    genres = _learnable(tags, artists, np.flatnonzero(sung & tags.known))
    if len(genres) < 2:
        return None
    members = np.column_stack([tags.trait(genre).holds & sung for genre in genres])
    chances = _chances(vectors, members, artists)
    untagged = np.flatnonzero(sung & ~songs.genres.map(bool).to_numpy(bool)).tolist()
    return GenreGuesses(
        guesses={row: _guesses(chances[row], genres) for row in untagged},
        report=_report(chances, members, genres, tags, artists),
    )


def _learnable(tags: Words, artists: Labels, rows: Rows) -> list[str]:
    """The broad families, or in a library that stays within one, its commonest genres."""
    counts = Counter(genre for row in rows for genre in tags.of_song[row] if genre not in SCENES)
    genres = [
        genre
        for genre, count in counts.most_common()
        if FEWEST_SONGS <= count < UNIVERSAL * len(rows)
        and len(set(artists[rows[tags.trait(genre).holds[rows]]])) >= FEWEST_ARTISTS
    ]
    families = [genre for genre in genres if genre in FAMILIES]
    return (families if len(families) > 1 else genres)[:MOST_GENRES]


def _chances(vectors: Vectors, members: Mask, artists: Labels) -> Points:
    """No song is judged by its own artist's songs, since an untagged song's artist has none."""
    filed, view = in_any(members), lyrics_view(vectors)
    # Artists are dealt out from the largest down, so that the folds come out even.
    by_size = np.argsort(-np.bincount(artists, filed), kind="stable")
    folds = np.argsort(by_size)[artists] % FOLDS
    table = np.zeros(members.shape, np.float32)
    for fold in range(FOLDS):
        held = vectors.known["lyrics"] & (folds == fold)
        opinion = of_lyrics(view, members & ~held[:, None], filed | held, artists)
        table[held] = opinion.table[held]
    sample, familiar = sample_of(filed), np.zeros(len(members), np.float32)
    shares = blend([opinion._replace(table=table)], members, sample, familiar)
    return calibrated(shares, familiar, members, sample)


def _guesses(chances: Points, genres: list[str]) -> list[tuple[str, float]]:
    first, *further = np.argsort(-chances, kind="stable")[:MOST_GUESSES]
    likely = [first, *(index for index in further if chances[index] >= FURTHER_GUESS)]
    return [(genres[index], float(chances[index])) for index in likely]


def _report(
    chances: Points, members: Mask, genres: list[str], tags: Words, artists: Labels
) -> GenreReport:
    rows, labels = np.flatnonzero(in_any(members)), list(range(len(genres)))
    guessed = chances[rows].argmax(axis=1)
    right = members[rows, guessed]
    first = [next(genres.index(g) for g in tags.of_song[int(r)] if g in genres) for r in rows]
    true = np.where(right, guessed, first)
    precision, recall, f1, support = precision_recall_fscore_support(
        true, guessed, labels=labels, zero_division=0
    )
    surest = np.argsort(-chances[rows, guessed], kind="stable")
    return GenreReport(
        songs=len(rows),
        artists=len(set(artists[rows])),
        accuracy=right.mean(),
        baseline=members[rows].mean(axis=0).max(),
        macro_f1=f1.mean(),
        genres=[
            GenreScore(genre=genre, precision=precision[i], recall=recall[i], support=support[i])
            for i, genre in enumerate(genres)
        ],
        confusion=confusion_matrix(true, guessed, labels=labels).tolist(),
        mistakes=[
            Mistake(row=rows[i], true=genres[true[i]], predicted=genres[guessed[i]])
            for i in surest[~right[surest]][:MISTAKES]
        ],
    )
