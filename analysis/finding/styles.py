"""Gives each style among the seeds its share of a playlist."""

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage

from analysis.arrays import Labels, Points, Rows
from analysis.finding.clues import Fit

# Seeds are of different styles below this mean cosine. Two songs drawn at random are at 0.
STRANGERS = 0.05
LEAST_SHARE = 0.7  # a style with 2 seeds in 5 gets at least this much of 2 songs in 5
OF_THE_STYLE = 0.3  # the cosine to a seed from which a song may take one of its style's turns


def in_turns(scores: Fit, cosines: Points, seeds: Rows) -> Fit:
    """The same scores dealt out anew, so that they can still be weighed against words.

    `cosines` has a column per seed. No style's songs come later than its turns.
    """
    styles = _styles(cosines[seeds])
    if not styles.any():
        return scores
    scores = scores.copy()
    scores[seeds] = scores.max()
    turns = np.argsort(np.argsort(-scores, kind="stable")) - float(len(seeds))
    style_of = np.where(cosines.max(axis=1) >= OF_THE_STYLE, styles[cosines.argmax(axis=1)], -1)
    style_of[seeds] = -1
    for style in range(styles.max() + 1):
        own, songs = styles == style, np.flatnonzero(style_of == style)
        fit = cosines[np.ix_(songs, own)].mean(axis=1) + scores[songs]
        songs = songs[np.argsort(-fit, kind="stable")]
        due = (np.arange(len(songs)) + 0.5) / (LEAST_SHARE * own.mean())
        turns[songs] = np.minimum(turns[songs], due)
    scores[np.lexsort((-scores, turns))] = np.sort(scores)[::-1]
    return scores


def _styles(cosines: Points) -> Labels:
    if len(cosines) < 2:
        return np.zeros(1, int)
    distances = (1 - cosines[np.triu_indices(len(cosines), 1)]).clip(0)
    return np.asarray(fcluster(linkage(distances, "average"), 1 - STRANGERS, "distance") - 1)
