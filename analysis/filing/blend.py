"""Weighs the opinions by how well each predicts this person's own songs."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import log_softmax

from analysis.arrays import Mask, Points, Rows
from analysis.filing.opinions import Opinion

RESTRAINT = 50.0  # holds the weights near their start, unless many songs say otherwise
LEEWAY = 0.1  # how far one playlist's weights tend to lie from the person's
TILT = 0.5  # likewise, for the weights of a familiar song and of a strange one
STEPS = 25
SAMPLE = 2500  # filed songs that weights and confidence are fitted on; more change nothing


def sample_of(filed: Mask) -> Rows:
    return np.random.default_rng(0).permutation(np.flatnonzero(filed))[:SAMPLE]


def blend(opinions: Sequence[Opinion], members: Mask, sample: Rows, familiar: Points) -> Points:
    """The logarithm of each playlist's share of each song. `sample` holds filed songs.

    Names decide for a familiar song and sound for a strange one, so each has its own weights.
    """
    sizes = np.log(members.sum(axis=0), dtype=np.float32)
    tables = [each.table for each in opinions]
    tables.append(np.broadcast_to(sizes - sizes.mean(), members.shape))
    start = np.array([*(each.trust for each in opinions), 0])
    tilt = np.asarray(TILT * np.tanh(familiar), np.float32)[:, None]
    sampled = np.stack([table[sample] for table in tables])
    weights, leans = _weights(sampled, tilt[sample], members[sample], start)
    total = sum(
        table * (weight + lean * tilt)
        for table, weight, lean in zip(tables, weights, leans, strict=True)
    )
    return np.asarray(log_softmax(total, axis=1))


def _weights(
    tables: Points, tilt: Points, members: Mask, start: NDArray[np.float64]
) -> tuple[Points, Points]:
    """Weights by opinion and playlist, and by opinion how they change with the tilt.

    It is a multinomial regression, but scikit-learn cannot tie its weights so.
    """
    answers = (members / members.sum(axis=1, keepdims=True)).astype(np.float32)
    count, flat = len(start), tables.reshape(len(start), -1)

    def unpacked(moves: NDArray[np.float64]) -> tuple[Points, Points]:
        shared, leans, own = np.split(moves, [count, 2 * count])
        weights = (start + shared)[:, None] + LEEWAY * own.reshape(count, -1)
        return weights.astype(np.float32), leans.astype(np.float32)

    def cost(moves: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        weights, leans = unpacked(moves)
        total = np.einsum("osp,op->sp", tables, weights)
        logs = log_softmax(total + tilt * (leans @ flat).reshape(total.shape), axis=1)
        errors = np.exp(logs) - answers
        slopes = np.einsum("osp,sp->op", tables, errors)
        pull = np.r_[RESTRAINT * moves[: 2 * count], moves[2 * count :]]
        loss = moves @ pull / 2 - (answers * logs).sum(dtype=float)
        tilted = flat @ (tilt * errors).ravel()
        return loss, pull + np.r_[slopes.sum(axis=1), tilted, LEEWAY * slopes.ravel()]

    # Leaving a song out counts against its own playlist. A negative weight would learn that.
    bounds = [(-trust, None) for trust in start[:-1]]
    bounds += [(None, None)] * (1 + count + count * members.shape[1])
    best = minimize(
        cost, np.zeros(len(bounds)), jac=True, bounds=bounds, options={"maxiter": STEPS}
    )
    return unpacked(best.x)
