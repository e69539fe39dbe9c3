"""Each song's nearest songs."""

import numpy as np
from sklearn.neighbors import NearestNeighbors

from analysis.arrays import Points, Rows


def neighbours(points: Points, count: int) -> Rows:
    count = min(count, len(points) - 1)
    if count < 1:
        return np.empty((len(points), 0), int)
    search = NearestNeighbors(n_neighbors=count, algorithm="brute").fit(points)
    return np.asarray(search.kneighbors(return_distance=False))
