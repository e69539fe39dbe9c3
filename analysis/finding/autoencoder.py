"""Playlists from seeds as a Harvard CS109 project made them, on an autoencoder's clusters."""

from collections.abc import Iterator, Sequence

import numpy as np

from analysis.arrays import Labels, Mask
from analysis.finding.likeness import Likeness


def drawn_songs(
    clusters: Labels, likeness: Likeness, seeds: Sequence[int], allowed: Mask, growing: bool
) -> Iterator[int]:
    """Draws a seed, and gives the unused song of its cluster that is nearest by playlists.

    `growing` draws from the songs already given too. It ends when the seeds' clusters are used up.
    """
    random = np.random.default_rng(0)
    sources, unused = list(seeds), allowed.copy()
    while sources:
        source = sources[random.integers(len(sources))]
        rows = np.flatnonzero(unused & (clusters == clusters[source]))
        if not rows.size:
            sources = [row for row in sources if clusters[row] != clusters[source]]
            continue
        row = likeness.best_companion(source, rows)
        unused[row] = False
        if growing:
            sources.append(row)
        yield row
