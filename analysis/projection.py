"""Lays songs out on a plane, for the map."""

import numpy as np
from openTSNE import TSNE

from analysis.arrays import Points, principal_components

PERPLEXITY = 30
FEWEST_FOR_TSNE = 12
# Half of the usual steps: blended points are clumped already, and settle early.
EARLY_STEPS = 125
STEPS = 250
# Lighter tails than the usual 1 spread a group out, so that its songs can be picked one by one.
DEGREES_OF_FREEDOM = 3


def quick_map(points: Points) -> Points:
    """The two directions in which the songs differ most."""
    flat = principal_components(points, 2)
    return np.pad(flat, ((0, 0), (0, 2 - flat.shape[1])))


def tsne_map(points: Points) -> Points:
    """Keeps near songs near, which shows the groups far better but takes a while."""
    distinct, copies = np.unique(points, axis=0, return_inverse=True)
    if len(distinct) < FEWEST_FOR_TSNE:
        return quick_map(points)
    tsne = TSNE(
        perplexity=min(PERPLEXITY, (len(distinct) - 1) // 3),
        early_exaggeration_iter=EARLY_STEPS,
        n_iter=STEPS,
        dof=DEGREES_OF_FREEDOM,
        negative_gradient_method="fft",
        random_state=0,
    )
    return np.asarray(tsne.fit(distinct), np.float32)[copies]
