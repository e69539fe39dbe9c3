"""Invented libraries and points."""

import zlib
from collections.abc import Sequence

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from analysis.songs import AUDIO_FEATURES

STYLES = {
    "metal": {"energy": 0.9, "acousticness": 0.05, "valence": 0.25, "loudness": -4, "year": 1988},
    "piano": {"energy": 0.1, "acousticness": 0.95, "valence": 0.3, "loudness": -25, "year": 2016},
    "disco": {"energy": 0.7, "danceability": 0.9, "valence": 0.9, "loudness": -8, "year": 1977},
}
USUAL = {
    **dict.fromkeys(AUDIO_FEATURES, 0.4),
    **{"key": 5, "mode": 1, "loudness": -10, "tempo": 120, "year": 2000},
    **{"duration_ms": 200_000, "liked_at": np.nan, "popularity": np.nan, "explicit": False},
    **{"title": "Song", "album": "", "label": "", "artists": ("Someone",), "genres": ()},
}


def table(rows: Sequence[dict]) -> pd.DataFrame:
    """A song table in which whatever a row does not say is the same for all."""
    numbers = dict.fromkeys(
        [*AUDIO_FEATURES, "year", "duration_ms", "liked_at", "popularity"], float
    )
    return pd.DataFrame([USUAL | row for row in rows], columns=list(USUAL)).astype(numbers)


def library(per_style: int = 40) -> tuple[pd.DataFrame, NDArray[np.int_]]:
    """Songs of three plainly different styles, four to an artist, and the style of each."""
    random = np.random.default_rng(0)
    rows = [
        {"title": f"Song {n}", "artists": (f"{style}-{n // 4}",), "genres": (style,), **traits}
        for style, traits in STYLES.items()
        for n in range(per_style)
    ]
    songs = table(rows)
    jitter = ["energy", "acousticness", "valence", "danceability"]
    songs[jitter] = (songs[jitter] + random.normal(0, 0.03, (len(songs), len(jitter)))).clip(0, 1)
    return songs, np.repeat(np.arange(len(STYLES)), per_style)


def embed(texts: Sequence[str]) -> NDArray[np.float32]:
    """Stands in for the text model: strings are alike as far as they share words."""
    vectors = np.zeros((len(texts), 32), np.float32)
    for vector, text in zip(vectors, texts, strict=True):
        for word in text.split():
            vector += np.random.default_rng(zlib.crc32(word.encode())).normal(size=32)
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True).clip(1e-6)


def blobs(*sizes: int, spread: float = 0.05) -> tuple[NDArray[np.float32], NDArray[np.int_]]:
    """Well separated clumps of points, and the clump of each."""
    random = np.random.default_rng(0)
    truth = np.repeat(np.arange(len(sizes)), sizes)
    points = random.normal(size=(len(sizes), 16))[truth]
    return (points + random.normal(0, spread, points.shape)).astype(np.float32), truth


def purity(labels: NDArray[np.int_], truth: Sequence) -> float:
    """The share of songs that are of their group's commonest kind."""
    return pd.crosstab(labels, np.asarray(truth)).max(axis=1).sum() / len(labels)
