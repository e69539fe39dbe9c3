"""Puts the blocks of different signals on one scale, and fills their gaps."""

import numpy as np

from analysis.arrays import Labels, Mask, Points, group_means

RIDGE = 1.0


def present(block: Points) -> Mask:
    return np.asarray(~np.isnan(block[:, 0]))


def standardised(block: Points) -> Points:
    """Centred, with rows of length 1 on average; or zeros, if it tells no songs apart."""
    known = block[present(block)]
    if not len(known):
        return block
    spread = np.sqrt(known.var(axis=0, dtype=float).sum())
    scale = 1 / spread if spread > 1e-4 else 0  # below that it is rounding error
    return np.asarray((block - known.mean(axis=0, dtype=float)) * scale, np.float32)


def pooled(block: Points, artists: Labels, share: float) -> Points:
    """Each song moved part of the way to its artist's mean, which also stands in for a gap."""
    known = present(block)
    means = group_means(block[known], artists[known], artists.max(initial=0) + 1)[artists]
    means[~np.isin(artists, artists[known])] = np.nan
    return np.where(known[:, None], (1 - share) * block + share * means, means)


def filled(block: Points, clues: list[Points]) -> Points:
    """Gaps predicted from other blocks, or songs would be grouped by what is missing from them."""
    known = present(block)
    if known.all() or not known.any():
        return np.nan_to_num(block)
    inputs = np.nan_to_num(np.hstack([*clues, np.ones((len(block), 1))]))
    seen = inputs[known]
    weights = np.linalg.solve(seen.T @ seen + RIDGE * np.eye(seen.shape[1]), seen.T @ block[known])
    return np.where(known[:, None], block, inputs @ weights).astype(np.float32)
