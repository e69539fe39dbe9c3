"""Guesses the genres of untagged songs from their lyrics, and tests itself on the tagged ones."""

from pandas import DataFrame
from pydantic import BaseModel

from analysis.vectors import Vectors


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
    """Cross-validated, with each artist's songs in one fold."""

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
    return None
