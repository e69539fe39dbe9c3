"""What one understood phrase says about each song."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.special import expit

from analysis.finding.request import Kind

Fit = NDArray[np.floating]  # from 0 to 1 for each song

# A fact outweighs an impression, and both outweigh a guess.
WEIGHTS = {
    **dict.fromkeys([Kind.ARTIST, Kind.LABEL, Kind.DECADE, Kind.LANGUAGE, Kind.SOUND], 1.5),
    **dict.fromkeys([Kind.TEMPO, Kind.PLAYLIST], 1.0),
    **dict.fromkeys([Kind.MOOD, Kind.ACTIVITY], 0.7),
    Kind.GENRE: 0.4,  # and as much again by spreading to like songs
    **dict.fromkeys([Kind.NAME, Kind.LEARNT, Kind.MEANING], 0.3),
    Kind.UNKNOWN: 0.0,
}
FITS = 0.5  # the fit from which a song counts as a match


@dataclass(frozen=True)
class Clue:
    kind: Kind
    description: str
    fit: Fit
    gloss: str = ""  # plain words for the text model, where the typed ones would not do

    @property
    def matches(self) -> int:
        return int(np.count_nonzero(self.fit >= FITS))


def logistic(values: ArrayLike) -> Fit:
    return np.asarray(expit(values))


def standard(values: ArrayLike) -> Fit:
    """Standard scores by column, with 0 for a gap and for a column that never varies."""
    known = np.ma.masked_invalid(np.asarray(values, float))
    return np.asarray(((known - known.mean(axis=0)) / (known.std(axis=0) + 1e-6)).filled(0))


def within(values: NDArray[np.float64], low: float, high: float, slack: float) -> Fit:
    """1 inside the range and below half just outside it. An unknown value beats a wrong one."""
    outside = np.maximum(low - values, values - high)
    fit = np.where(outside <= 0, 1, 0.45 * np.exp(-outside.clip(0) / slack))
    return np.where(np.isnan(values), 0.3, fit)
