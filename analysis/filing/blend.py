"""Weighs the opinions by how well each predicts this person's own songs."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import log_softmax

from analysis.arrays import Mask, Points, Rows
from analysis.filing.opinions import Opinion

RESTRAINT = 15.0  # holds the weights near their start, unless many songs say otherwise
LEEWAY = 0.1  # how far one playlist's weights tend to lie from the person's
STEPS = 25
SAMPLE = 2500  # filed songs that weights and confidence are fitted on; more change nothing


def sample_of(filed: Mask) -> Rows:
    return np.random.default_rng(0).permutation(np.flatnonzero(filed))[:SAMPLE]


def blend(opinions: Sequence[Opinion], members: Mask, sample: Rows) -> Points:
    """The logarithm of each playlist's share of each song. `sample` holds filed songs."""
    sizes = np.log(members.sum(axis=0), dtype=np.float32)
    tables = [each.table for each in opinions]
    tables.append(np.broadcast_to(sizes - sizes.mean(), members.shape))
    start = np.array([*(each.trust for each in opinions), 0])
    weights = _weights(np.stack([table[sample] for table in tables]), members[sample], start)
    total = sum(table * weight for table, weight in zip(tables, weights, strict=True))
    return np.asarray(log_softmax(total, axis=1))


def _weights(tables: Points, members: Mask, start: NDArray[np.float64]) -> Points:
    """By opinion and playlist: a multinomial regression, which scikit-learn cannot tie so."""
    answers = (members / members.sum(axis=1, keepdims=True)).astype(np.float32)
    count = len(start)

    def unpacked(moves: NDArray[np.float64]) -> Points:
        shared = start + moves[:count]
        return (shared[:, None] + LEEWAY * moves[count:].reshape(count, -1)).astype(np.float32)

    def cost(moves: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        logs = log_softmax(np.einsum("osp,op->sp", tables, unpacked(moves)), axis=1)
        slopes = np.einsum("osp,sp->op", tables, np.exp(logs) - answers)
        pull = np.r_[RESTRAINT * moves[:count], moves[count:]]
        loss = moves @ pull / 2 - (answers * logs).sum(dtype=float)
        return loss, pull + np.r_[slopes.sum(axis=1), LEEWAY * slopes.ravel()]

    # Leaving a song out counts against its own playlist. A negative weight would learn that.
    bounds = [(-trust, None) for trust in start[:-1]]
    bounds += [(None, None)] * (1 + count * members.shape[1])
    best = minimize(
        cost, np.zeros(len(bounds)), jac=True, bounds=bounds, options={"maxiter": STEPS}
    )
    return unpacked(best.x)
