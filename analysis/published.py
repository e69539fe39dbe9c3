"""Published ways to cluster a library, on audio features alone, as their authors describe them."""

from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np
from pandas import DataFrame
from sklearn.cluster import HDBSCAN, KMeans
from sklearn.neural_network import MLPRegressor
from sklearn.preprocessing import minmax_scale

from analysis.arrays import Labels, Mask, Points, count_distinct, largest_first
from analysis.grouping import SMALLEST, automatic_count, check_count
from analysis.songs import AUDIO_FEATURES

CONTINUOUS = (
    *("acousticness", "danceability", "duration_ms", "energy", "instrumentalness"),
    *("liveness", "loudness", "speechiness", "tempo", "valence"),
)
LARGEST_K = 40
ENCODER = (500, 500, 5)
DECODER = (500, 500)
# The autoencoder sees a fixed number of examples, so that a large library takes no longer.
EPOCHS = 100
MOST_EXAMPLES = 50_000
CORE_NEIGHBOURS = 5  # HDBSCAN's default is the smallest group's size, which leaves only noise


@dataclass(frozen=True)
class Grouping:
    labels: Labels  # from 0 for the largest group; -1 is noise
    elbow: list[tuple[int, float]] = field(default_factory=list)  # each k tried, and its inertia


def elbow_kmeans(songs: DataFrame, count: int | None = None) -> Grouping:
    """k-means on eleven scaled features, with k where the curve of inertia bends most."""
    check_count(count, len(songs))
    points = _scaled(songs, (*CONTINUOUS, "key"))
    sweep = range(2, min(LARGEST_K, count_distinct(points)) + 1)
    if count or not sweep:
        return Grouping(largest_first(_kmeans(points, count or 1).labels_))
    fits = [_kmeans(points, k) for k in sweep]
    inertia = [float(fit.inertia_) for fit in fits]
    below_chord = np.linspace(inertia[0], inertia[-1], len(fits)) - inertia
    labels = largest_first(fits[below_chord.argmax()].labels_)
    return Grouping(labels, list(zip(sweep, inertia, strict=True)))


def autoencoder_kmeans(songs: DataFrame, count: int | None = None) -> Grouping:
    """k-means on the five numbers to which an autoencoder reduces each song."""
    check_count(count, len(songs))
    codes = _encoded(_scaled(songs, CONTINUOUS))
    return Grouping(largest_first(_kmeans(codes, count or automatic_count(len(songs))).labels_))


def hdbscan(songs: DataFrame, count: int | None = None) -> Grouping:
    """Dense clumps of the autoencoder's codes. It finds their number itself; `count` caps it."""
    check_count(count, len(songs))
    points = _scaled(songs, CONTINUOUS)
    # Songs without features all sit at the median, where they would pass for a clump.
    heard = np.flatnonzero(_with_audio(songs))
    labels = np.full(len(songs), -1)
    if len(heard) >= SMALLEST:
        search = HDBSCAN(min_cluster_size=SMALLEST, min_samples=CORE_NEIGHBOURS, copy=True)
        found = search.fit_predict(_encoded(points[heard]))
        labels[heard[found >= 0]] = largest_first(found[found >= 0])
    return Grouping(np.where(labels < (count or len(songs)), labels, -1))


METHODS: dict[str, Callable[[DataFrame, int | None], Grouping]] = {
    "kmeans": elbow_kmeans,
    "autoencoder": autoencoder_kmeans,
    "hdbscan": hdbscan,
}


def _with_audio(songs: DataFrame) -> Mask:
    return songs[list(AUDIO_FEATURES)].notna().any(axis=1).to_numpy(bool)


def _scaled(songs: DataFrame, columns: tuple[str, ...]) -> Points:
    if not _with_audio(songs).any():
        raise ValueError("This method needs audio features, and none of these songs has them.")
    table = songs[list(columns)].astype(float)
    return np.asarray(minmax_scale(table.fillna(table.median()).fillna(0)), np.float32)


def _kmeans(points: Points, count: int) -> KMeans:
    return KMeans(min(count, count_distinct(points)), n_init=4, random_state=0).fit(points)


def _encoded(points: Points) -> Points:
    """The autoencoder's middle layer. Its units are tanh, because one of five ReLUs may die."""
    drawn = np.random.default_rng(0).choice(points, min(EPOCHS * len(points), MOST_EXAMPLES))
    network = MLPRegressor(
        hidden_layer_sizes=ENCODER + DECODER, activation="tanh", batch_size=100, random_state=0
    ).partial_fit(drawn, drawn)
    codes, copies = np.unique(points, axis=0, return_inverse=True)
    for layer in range(len(ENCODER)):
        codes = np.tanh(codes @ network.coefs_[layer] + network.intercepts_[layer])
    return codes[copies]
