"""Brings a layout into line with its songs. Every change to a plan ends here."""

from collections import defaultdict
from itertools import count

import numpy as np

from analysis.grouping import extend
from analysis.naming import name_playlists
from analysis.order import play_order
from playlister.plans.filters import BY_HAND, unwanted
from playlister.plans.layout import Layout
from playlister.plans.summary import sound_of, summarise
from playlister.plans.workspace import Workspace

DROPPED = "In a playlist that you dropped"


def settle(workspace: Workspace, layout: Layout) -> Layout:
    """Take out songs that have gone, place new ones, and redo names and figures where needed.

    No other song moves. A playlist whose description is empty counts as changed.
    """
    reasons = unwanted(workspace, layout)
    for playlist in layout.playlists:
        members = [s for s in playlist.songs + playlist.hidden if s in workspace.row_of]
        staying = [song for song in members if song not in reasons]
        playlist.hidden = [song for song in members if reasons.get(song, BY_HAND) != BY_HAND]
        if staying != playlist.songs:
            playlist.songs, playlist.description = staying, ""
    layout.playlists = [each for each in layout.playlists if each.songs or each.hidden]
    _place_new_songs(workspace, layout, reasons)
    _order_and_name(workspace, layout)
    _summarise(workspace, layout)

    aside = defaultdict(list, {why: list(ids) for why, ids in workspace.inputs.set_aside.items()})
    reasons |= {song: DROPPED for playlist in layout.dropped for song in playlist.songs}
    for song, reason in reasons.items():
        aside[reason].append(song)
    layout.set_aside = dict(aside)
    return layout


def _place_new_songs(workspace: Workspace, layout: Layout, unwanted_ids: dict[int, str]) -> None:
    homed = {song for playlist in layout.playlists for song in playlist.songs}
    new = [song for song in workspace.row_of if song not in homed and song not in unwanted_ids]
    for playlist in layout.playlists:
        if filed := [song for song in new if layout.awaited.get(song) == playlist.key]:
            playlist.songs, playlist.description = playlist.songs + filed, ""
            new = [song for song in new if song not in filed]
    layout.awaited = {s: key for s, key in layout.awaited.items() if s not in workspace.row_of}
    if not new:
        return
    # A new like must be seen, so it never joins a dropped playlist.
    homes = [playlist for playlist in layout.shown if not playlist.locked]
    if not homes:
        layout.add(new)
        return
    labels, new_rows = workspace.labels(homes), workspace.rows(new)
    rows = np.concatenate([new_rows, np.flatnonzero(labels >= 0)])
    placed = extend(workspace.points(layout.options.lean)[rows], labels[rows])
    for song, label in zip(new, placed[: len(new)], strict=True):
        homes[label].songs.append(song)
        homes[label].description = ""


def _order_and_name(workspace: Workspace, layout: Layout) -> None:
    changed = [playlist for playlist in layout.filled if not playlist.description]
    if not changed:
        return
    taken = [playlist.name for playlist in layout.playlists if playlist.name]
    labels = workspace.labels(changed + [each for each in layout.filled if each.description])
    titles = name_playlists(workspace.profiler, labels, taken, first=len(changed))
    used = {playlist.hue for playlist in layout.playlists}
    free_hues = (hue for hue in count() if hue not in used)
    for playlist, title in zip(changed, titles, strict=True):
        rows = play_order(workspace.songs, workspace.rows(playlist.songs), playlist.order)
        playlist.songs = workspace.ids(rows)
        playlist.name, playlist.description = playlist.name or title.name, title.description
        if playlist.hue is None:
            playlist.hue = next(free_hues)


def _summarise(workspace: Workspace, layout: Layout) -> None:
    layout.sound = sound_of(workspace, np.arange(len(workspace.songs)))
    if not (shown := layout.shown):
        return
    labels = workspace.labels(shown)
    fit = workspace.fit(layout.options.lean, labels)
    for label, playlist in enumerate(shown):
        rows = np.flatnonzero(labels == label)
        rows = rows[np.argsort(-fit.typicality[rows], kind="stable")]
        doubted = rows[fit.next_best[rows] >= 0]
        doubtful = {
            song: shown[other].key
            for song, other in zip(workspace.ids(doubted), fit.next_best[doubted], strict=True)
            if song not in playlist.pinned
        }
        playlist.summary = summarise(workspace, rows, fit.cohesion[label], doubtful)
