"""The order in which a playlist's songs play."""

from collections import defaultdict

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from analysis.arrays import Rows
from analysis.songs import lead_artists

ORDERS = ("flow", "energy", "liked", "shuffle")

# These make equal steps of about 6% in tempo, one fifth in key and 0.13 in energy. A change to the
# relative major or minor is a little less.
TEMPO_WEIGHT = 1.0
KEY_WEIGHT = 1.0
MODE_WEIGHT = 0.4
ENERGY_WEIGHT = 4.0
# Always taking the nearest song strands the odd ones for a jolting end. This favours them early.
ODDNESS_BONUS = 0.5
# Far above any step in sound. A shared guest matters less than the same lead.
SHARED_ARTIST_COST = 1e3
SAME_LEAD_COST = 1e6


def play_order(songs: pd.DataFrame, rows: Rows, order: str) -> Rows:
    """`rows` rearranged. In the sorted orders, songs without the value come last."""
    if order not in ORDERS:
        raise ValueError(f"Unknown play order {order!r}: choose from {', '.join(ORDERS)}.")
    rows = np.sort(rows)
    if len(rows) < 2:
        return rows
    if order == "flow":
        return rows[_flow(songs.iloc[rows])]
    if order == "shuffle":
        return np.random.default_rng(0).permutation(rows)
    values = songs["energy"] if order == "energy" else -songs["liked_at"]
    return rows[np.argsort(values.to_numpy(float)[rows], kind="stable")]


def _flow(songs: pd.DataFrame) -> Rows:
    """Starts calmly, and goes on to the nearest song that keeps the artists apart."""
    points = _sound_points(songs)
    artists: list[tuple[str, ...]] = songs["artists"].tolist()
    songs_by = _songs_by_artist(artists)
    leads = lead_artists(songs)
    led_by = pd.Series(leads).groupby(leads).indices
    unplayed = np.bincount(leads)
    most = int(unplayed.max())

    lengths = (points**2).sum(axis=1)
    standing = lengths - ODDNESS_BONUS * ((points - points.mean(axis=0)) ** 2).sum(axis=1)
    costs, pulls = points[:, -1].copy(), -2 * points
    path = []
    for left in range(len(points), 0, -1):
        if 2 * most > left and 2 * unplayed[busiest := unplayed.argmax()] > left:
            # From here this artist needs every other slot. Half the cost, so never two running.
            costs[leads != busiest] += SAME_LEAD_COST / 2
        song = int(costs.argmin())
        path.append(song)
        unplayed[lead := leads[song]] -= 1
        standing[song] = np.inf
        costs = standing + points.dot(pulls[song])  # squared distance, but for a constant
        for artist in artists[song]:
            costs[songs_by[artist]] += SHARED_ARTIST_COST
        costs[led_by[lead]] += SAME_LEAD_COST
    return _part_guests(np.array(path), points, artists, songs_by)


def _part_guests(
    path: Rows,
    points: NDArray[np.float64],
    artists: list[tuple[str, ...]],
    songs_by: dict[str, Rows],
) -> Rows:
    """The walk can end on songs that share a guest. Each moves to the best gap that is free."""
    for place in range(1, len(path)):
        before, song = path[place - 1], path[place]
        if set(artists[before]).isdisjoint(artists[song]):
            continue
        if any(artists[after][:1] == artists[before][:1] for after in path[place + 1 : place + 2]):
            continue  # it stands between two songs of one lead
        clashes = np.zeros(len(path), dtype=bool)
        for artist in artists[song]:
            clashes[songs_by[artist]] = True
        gaps = 1 + np.flatnonzero(~clashes[path[: place - 1]] & ~clashes[path[1:place]])
        if len(gaps):
            gap = gaps[np.linalg.norm(points[path[gaps]] - points[song], axis=1).argmin()]
            path[gap : place + 1] = np.roll(path[gap : place + 1], 1)
    return path


def _sound_points(songs: pd.DataFrame) -> NDArray[np.float64]:
    """Songs that follow each other smoothly lie close. The last coordinate is energy."""
    tempo, key, mode, energy = (
        songs[feature].to_numpy(float) for feature in ("tempo", "key", "mode", "energy")
    )
    # One turn is a doubling, so 70 and 140 beats a minute meet. Spotify's "unknown" is 0 or -1.
    tempo_turns = np.log2(np.where(tempo > 0, tempo, np.nan))
    # A minor key sits with its relative major, three semitones up; a fifth is seven semitones.
    key_turns = np.where(key >= 0, key + 3 * (mode == 0), np.nan) * 7 / 12
    points = np.column_stack(
        [
            TEMPO_WEIGHT * _on_circle(tempo_turns),
            KEY_WEIGHT * _on_circle(key_turns),
            MODE_WEIGHT * mode,
            ENERGY_WEIGHT * energy,
        ]
    )
    known = ~np.isnan(points)
    return np.where(known, points, np.nansum(points, axis=0) / known.sum(axis=0).clip(1))


def _on_circle(turns: NDArray[np.float64]) -> NDArray[np.float64]:
    return np.column_stack([np.cos(2 * np.pi * turns), np.sin(2 * np.pi * turns)])


def _songs_by_artist(artists: list[tuple[str, ...]]) -> dict[str, Rows]:
    songs_by = defaultdict(list)
    for song, names in enumerate(artists):
        for name in names:
            songs_by[name].append(song)
    return {name: np.array(songs) for name, songs in songs_by.items()}
