"""How far songs have the same things, such as artists or playlists."""

from collections.abc import Hashable, Iterable

import numpy as np
from scipy.sparse import csr_array

from analysis.arrays import Rows
from analysis.finding.clues import Fit

LONE_AGREEMENT = 0.4  # one song cannot show whether a thing matters


class Sharing:
    """Cosines between songs, each a vector of 1 for what it has and 0 for the rest."""

    def __init__(self, of_song: Iterable[Iterable[Hashable]]) -> None:
        numbers: dict[Hashable, int] = {}
        lists = [sorted({numbers.setdefault(one, len(numbers)) for one in own}) for own in of_song]
        columns = np.array([column for each in lists for column in each], int)
        rows = np.repeat(np.arange(len(lists)), [len(each) for each in lists])
        weights = np.bincount(rows)[rows] ** -0.5
        self._table = csr_array((weights, (rows, columns)), shape=(len(lists), len(numbers)))

    def with_all(self, rows: Rows) -> Fit:
        """Each song's mean cosine with these."""
        return np.asarray(self._table @ self._table[rows].mean(axis=0))

    def with_any(self, rows: Rows) -> Fit:
        """1 for a song that has only things that these have."""
        return np.asarray(self._table**2 @ (self._table[rows].sum(axis=0) > 0))

    def agreement(self, rows: Rows) -> float:
        """From 0 to 1, as these songs have nothing or everything in common."""
        own = self._table[rows]
        pairs = (own @ own.T).toarray()[np.triu_indices(len(rows), 1)]
        return float(pairs.mean() ** 0.5) if pairs.size else LONE_AGREEMENT
