"""How alike two songs are: the kernel that the learner works with."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from analysis.arrays import Points, Rows

COMMON = 0.03  # a term that this share of the songs have is multiplied faster as a dense column


@dataclass(frozen=True)
class Likeness:
    """Falls with the distance between songs, and is multiplied up by the terms that they share."""

    points: Points
    terms: csr_array | None
    noise: float  # how much of a song's placing is its own, and says nothing of similar songs
    blur: float = 0  # a distance below which differences hardly count
    places: Points | None = None  # what to cut into regions by, if not the points

    def between(self, rows: Rows, others: Rows) -> Points:
        likeness = _distances(self.points[rows], self.points[others], self.blur)
        np.exp(np.negative(likeness, out=likeness), out=likeness)
        if self.terms is not None:
            shared = _overlaps(self.terms[rows], self.terms[others])
            shared += 1
            likeness *= shared
        return likeness


def _distances(points: Points, others: Points, blur: float) -> Points:
    squares = (-2 * points) @ others.T
    squares += (points**2).sum(axis=1)[:, None]
    squares += (others**2).sum(axis=1) + blur**2
    return np.asarray(np.sqrt(squares.clip(0, out=squares), out=squares))


def _overlaps(terms: csr_array, others: csr_array) -> Points:
    counts = np.bincount(others.indices, minlength=others.shape[1])
    common = counts > COMMON * others.shape[0]
    shared = terms[:, common].toarray() @ others[:, common].toarray().T
    shared += (terms[:, ~common] @ others[:, ~common].T).toarray()
    return np.asarray(shared)
