"""Turns playlists' shares of a song into the chance that the person would put it in each."""

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import expit, logit

from analysis.arrays import Mask, Points, Rows

RESTRAINT = 5.0  # with few songs, the shares are taken nearly as they are
SUREST = 0.999
HOMELESS = (0.05, 0.5)  # the least and the most of the unfiled songs assumed to belong nowhere
STRANGENESS = (1.0, 3.0)  # how many deviations less familiar such a song is than a filed one
LEAST_SPREAD = 0.1  # of the logarithm of likeness, or near copies would make all else strange


def familiarity(nearest: Points, filed: Mask) -> Points:
    """Each column of likenesses, in standard deviations of the filed songs'."""
    logs = np.log(nearest.clip(1e-3))
    usual, spread = logs[filed].mean(axis=0), logs[filed].std(axis=0).clip(LEAST_SPREAD)
    return np.asarray((logs - usual) / spread)


def calibrated(log_shares: Points, familiar: Points, members: Mask, sample: Rows) -> Points:
    """The chances if the song belongs somewhere. It may belong in several playlists."""
    odds = logit(np.exp(log_shares).clip(1e-6, SUREST))
    homes = members.sum(axis=1, keepdims=True).clip(1)
    overlap = (members * np.log(homes)).sum(axis=0) / members.sum(axis=0)
    # A new artist's song is unfamiliar, and its shares may deserve less belief.
    clues = np.broadcast_arrays(odds, log_shares, overlap, familiar.clip(-2, 2)[:, None], 1)
    inputs = np.stack([clue[sample].ravel() for clue in clues], dtype=np.float32)
    answers, start = members[sample].ravel(), np.array([1, 0, 1, 0, 0])

    def cost(moves: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        guesses = (start + moves).astype(np.float32) @ inputs
        loss = (np.log1p(np.exp(guesses.clip(max=50))) - answers * guesses).sum(dtype=float)
        slopes = inputs @ (expit(guesses) - answers)
        return loss + RESTRAINT * moves @ moves / 2, slopes + RESTRAINT * moves

    weights = start + minimize(cost, np.zeros(len(start)), jac=True, method="L-BFGS-B", tol=1e-5).x
    total = sum(weight * clue for weight, clue in zip(weights, clues, strict=True))
    return np.asarray(expit(total), np.float32)


def belonging(familiar: Points, filed: Mask) -> Points:
    """The chance that each song belongs in any playlist. Filed songs alone cannot show it.

    The stranger the unfiled songs are, the more of them are taken to belong nowhere, and the
    more plainly those stand apart from the rest.
    """
    usual = familiar - familiar[filed].mean()
    shortfall = 0 if filed.all() else -usual[~filed].mean()
    homeless, strangeness = np.clip(shortfall / 4, *HOMELESS), np.clip(shortfall, *STRANGENESS)
    evidence = strangeness * (usual + strangeness / 2)
    return np.asarray(expit(evidence - logit(homeless)), np.float32)
