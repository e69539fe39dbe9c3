"""What each kind of evidence says of every song and playlist, on a scale like log-odds.

No opinion of a song uses that song's own playlists.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from pandas import DataFrame
from scipy.sparse import csr_array

from analysis.arrays import Labels, Mask, Points, principal_components
from analysis.filing import views
from analysis.filing.likeness import Likeness
from analysis.filing.names import Names
from analysis.filing.result import in_any
from analysis.filing.ridge import estimate
from analysis.signals import SOUND, standard_scores
from analysis.vectors import Vectors

FLOOR = 0.02  # scores below this are all noise
LONE_REGION = 1000  # a single signal only adjusts the whole view, so a rough answer will do
EXACT_LYRICS = 3600  # beyond this many, regions shrink so that comparing words takes no longer
MAIN_DIRECTIONS = 24
IMAGINED = 5  # average songs added to each playlist, so that a small one's profile is broad
TAILS = 5  # the degrees of freedom of a profile: one odd figure must not rule a playlist out


class Opinion(NamedTuple):
    table: Points
    trust: float  # its weight until the person's own songs show better


def shares(members: Mask) -> Points:
    """What regression aims at. A song in many playlists says less about each."""
    return np.asarray(members / np.sqrt(members.sum(axis=1, keepdims=True).clip(1)), np.float32)


def of_whole(scores: Points, points: Points, members: Mask) -> Iterator[Opinion]:
    yield Opinion(_log(scores), 0.55)
    yield Opinion(4 * scores, 0.15)
    yield Opinion(_profile(principal_components(points, MAIN_DIRECTIONS), members), 0.15)


def of_scores(scores: Points, points: Points, members: Mask, artists: Labels) -> Opinion:
    """A second round, which learns the first one's habits, such as playlists that it confuses."""
    view = views.scores_view(scores, principal_components(points, MAIN_DIRECTIONS))
    filed, everyone = in_any(members), np.ones(len(members), bool)
    again = estimate(view, shares(members), filed, everyone, artists, LONE_REGION).scores
    return Opinion(_log(again), 0.15)


def of_signals(
    songs: DataFrame, vectors: Vectors, members: Mask, artists: Labels
) -> Iterator[Opinion]:
    lone = {
        "audio": views.sound_view(songs, vectors),
        "tags": views.tags_view(vectors),
        "text": views.text_view(vectors),
        "era": views.era_view(vectors),
    }
    targets, filed, everyone = shares(members), in_any(members), np.ones(len(songs), bool)
    for signal, view in lone.items():
        if vectors.known[signal].any():
            scores = estimate(view, targets, filed, everyone, artists, LONE_REGION).scores
            yield Opinion(_log(scores) - _log(targets[filed].mean(axis=0)), 0.1)
    figures = standard_scores(songs[[*SOUND, "tempo", "duration_ms"]].rank())
    yield Opinion(_profile(np.nan_to_num(figures), members), 0.2)
    if (fame := views.fame(songs)).any():
        yield Opinion(_profile(fame, members), 0.35)


def of_lyrics(view: Likeness, members: Mask, sung: Mask, artists: Labels) -> Opinion:
    """Silent on a song without lyrics, so that having only some does no harm."""
    targets, taught = shares(members), in_any(members) & sung
    region = max(LONE_REGION, EXACT_LYRICS**2 // int(taught.sum()))
    scores = estimate(view, targets, taught, sung, artists, region).scores
    return Opinion(4 * (scores - targets[taught].mean(axis=0)) * sung[:, None], 0.5)


def of_names(names: Names, members: Mask) -> Iterator[Opinion]:
    for table in names.artists, names.album, names.label:
        yield Opinion(_repeats(table, members), 0.1)
    yield Opinion(_profile(_habits(names), members), 0.35)


def _habits(names: Names) -> Points:
    """Some playlists take whole albums and favourite artists, and others one song of each."""
    figures = []
    for table in names.artists, names.album:
        has = (table > 0).astype(np.float32)
        figures.append(has @ has.sum(axis=0) / has.sum(axis=1).clip(1))
    figures += [np.diff(table.indptr) for table in (names.artists, names.tags)]
    return np.asarray(np.log1p(np.column_stack(figures)), np.float32)


def _log(scores: Points) -> Points:
    return np.asarray(np.log(scores.clip(0) + FLOOR))


def _profile(figures: Points, members: Mask) -> Points:
    """How well the figures suit each playlist's means and spreads: it may be strict about one."""
    filed, inside = in_any(members), members.astype(np.float32)
    figures = (figures - figures[filed].mean(axis=0)) / figures[filed].std(axis=0).clip(0.01)
    others = inside.sum(axis=0) - inside + IMAGINED
    fit = np.zeros_like(inside)
    for figure in figures.T[..., None]:
        own = inside * figure
        mean = (own.sum(axis=0) - own) / others
        own *= figure
        variance = (own.sum(axis=0) - own + IMAGINED) / others - mean**2
        fit -= np.log(variance) + (TAILS + 1) * np.log(1 + (figure - mean) ** 2 / variance / TAILS)
    return np.asarray(0.15 * (fit - fit.max(axis=1, keepdims=True)))


def _repeats(names: csr_array, members: Mask) -> Points:
    """What it says that a playlist has, or lacks, the song's name: some never repeat an artist."""
    has, inside = (names > 0).astype(np.float32), members.astype(np.float32)
    repeated = has @ (has.T @ inside) > has.sum(axis=1)[:, None] * inside
    outside = ~members & members.any(axis=1, keepdims=True)
    within = repeated & members
    if not within.any():
        return np.zeros_like(inside)
    usual = ((repeated & outside).sum(axis=0) + 0.5) / (outside.sum(axis=0) + 1)
    rate = (within.sum(axis=0) - within + 0.5) / (inside.sum(axis=0) - inside + 1)
    odds = np.where(repeated, rate / usual, (1 - rate) / (1 - usual))
    return np.asarray(np.log(odds), np.float32)
