"""Learns playlists from their songs."""

import numpy as np
from pandas import DataFrame

from analysis.arrays import unit_rows
from analysis.filing.result import Filing, Playlists, Rejections, membership
from analysis.vectors import WEIGHTS, Vectors


def learn(
    songs: DataFrame, vectors: Vectors, playlists: Playlists, rejected: Rejections = ()
) -> Filing:
    members, refused = membership(len(songs), playlists, rejected)
    names = [name for name in WEIGHTS if name != "company" and name in vectors.blocks]
    points = unit_rows(np.hstack([WEIGHTS[n] * vectors.blocks[n].astype("f") for n in names]))
    taught = np.flatnonzero((members | refused).any(axis=1))[:5000]
    votes = np.exp(10 * (points @ points[taught].T - 1))
    votes[taught, np.arange(len(taught))] = 0
    chances = votes @ members[taught] / (votes.sum(axis=1, keepdims=True) + 0.05)
    return Filing(chances, members, refused, members.sum(axis=0) + 0 * members >= 10)
