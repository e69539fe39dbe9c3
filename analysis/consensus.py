"""Groups that many clusterings agree on.

One k-means cuts a library into parts of much the same size, at places that change with its seed.
What many of them keep together, coarse and fine alike, is really there.
"""

import numpy as np
from scipy.sparse import hstack
from sklearn.cluster import AgglomerativeClustering

from analysis.arrays import Labels, Points, indicator, largest_first
from analysis.kmeans import rough_kmeans

CLUSTERINGS = 24
SPREAD = 2  # they run from half to twice the expected number of groups
AGREEMENT = 1 / 3  # a group's parts are together in this share of the clusterings, or it is two
SAMPLE = 2000  # merging is quadratic, so a sample is merged and every song then joins it


def agreed_groups(points: Points, count: int, *, exact: bool) -> Labels:
    """About `count` groups, as many as it takes for each to hold together; or at most `count`."""
    counts = np.geomspace(count / SPREAD, count * SPREAD, CLUSTERINGS).round().clip(2)
    runs = [rough_kmeans(points, int(each), seed) for seed, each in enumerate(counts)]
    sample = np.random.default_rng(0).permutation(len(points))[: max(SAMPLE, count)]
    merged = AgglomerativeClustering(
        count if exact else None,
        distance_threshold=None if exact else 1 - AGREEMENT,
        metric="hamming",
        linkage="average",
    ).fit_predict(np.column_stack(runs)[sample])
    votes = hstack([indicator(run, run.max() + 1) for run in runs], format="csr")
    tallies = (votes[sample].T @ indicator(merged, merged.max() + 1)).toarray()
    return largest_first((votes @ tallies / np.bincount(merged)).argmax(axis=1))
