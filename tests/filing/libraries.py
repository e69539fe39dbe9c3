"""Invented libraries with playlists and lyrics."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from pandas import DataFrame

from analysis.filing import Filing, learn
from analysis.lyrics import Lyrics, read_lyrics
from analysis.vectors import Vectors, build_vectors
from tests.analysis.tables import embed, library

METAL, PIANO, DISCO = (list(range(start, start + 40)) for start in (0, 40, 80))
WORDS = {
    "metal": "fire blood steel grave war doom sword ash",
    "country": "truck whiskey road mama barn boots river dog",
    "disco": "dance night boogie floor shine groove fever party",
}
FILLER = "the and you we all time down again never when"


@cache
def three_styles() -> tuple[DataFrame, Vectors]:
    songs = library()[0]
    return songs, build_vectors(songs, embed)


def learned(*playlists: Sequence[int], rejected: Sequence[tuple[int, int]] = ()) -> Filing:
    return learn(*three_styles(), playlists, rejected)


def lyrics_of(genres: Sequence[str]) -> list[Lyrics | None]:
    """A text in each genre's words, or none for ""."""
    random = np.random.default_rng(0)

    def text(genre: str) -> str:
        lines = random.choice(f"{WORDS[genre]} {FILLER}".split(), (6, 6))
        return "\n".join(map(" ".join, lines))

    return [read_lyrics(text(genre), embed) if genre else None for genre in genres]
