"""The person's edits. Each changes a layout in place and says what it did, for the Undo button."""

import numpy as np

from analysis.grouping import group
from playlister.plans.layout import Layout, PlanError, Proposed
from playlister.plans.regroup import gather_into
from playlister.plans.workspace import Workspace

LEAVE_OUT, NEW_PLAYLIST = -1, 0  # where songs can be moved, besides to a playlist's key


def _unlocked(playlist: Proposed) -> Proposed:
    if playlist.locked:
        raise PlanError(f"“{playlist.name}” is locked. Unlock it first.")
    return playlist


def rename(layout: Layout, key: int, name: str) -> str:
    playlist, name = layout.playlist(key), " ".join(name.split())
    if not name:
        raise PlanError("A playlist needs a name.")
    if any(p.name.casefold() == name.casefold() for p in layout.playlists if p is not playlist):
        raise PlanError(f"Another playlist in this plan is called “{name}”.")
    old, playlist.name, playlist.renamed = playlist.name, name, True
    return f"Renamed “{old}” to “{name}”"


def merge(layout: Layout, key: int, into: int) -> str:
    playlist, home = _unlocked(layout.playlist(key)), _unlocked(layout.playlist(into))
    if playlist is home:
        raise PlanError("Choose another playlist to merge it with.")
    done = f"Merged “{playlist.name}” into “{home.name}”"
    gather_into(layout, home, playlist.songs + playlist.hidden)
    home.pinned, home.shaped = home.pinned + playlist.pinned, True
    home.name = home.name if home.renamed else ""
    return done


def split(layout: Layout, workspace: Workspace, key: int) -> str:
    playlist = _unlocked(layout.playlist(key))
    rows = np.sort(workspace.rows(playlist.songs))
    labels = group(workspace.points(layout.options.lean)[rows], min(2, len(rows)))
    if not labels.any():
        raise PlanError(f"“{playlist.name}” has too few different songs to split.")
    done, part = f"Split “{playlist.name}”", layout.add([], shaped=True)
    gather_into(layout, part, workspace.ids(rows[labels == 1]))
    part.dropped, part.order = playlist.dropped, playlist.order
    layout.playlists.insert(layout.playlists.index(playlist) + 1, layout.playlists.pop())
    playlist.pinned = [song for song in playlist.pinned if song in playlist.songs]
    playlist.name, playlist.shaped = playlist.name if playlist.renamed else "", True
    return done


def set_dropped(layout: Layout, key: int, dropped: bool) -> str:
    playlist = _unlocked(layout.playlist(key))
    playlist.dropped = dropped
    return f"{'Dropped' if dropped else 'Restored'} “{playlist.name}”"


def set_locked(layout: Layout, key: int, locked: bool) -> str:
    playlist = layout.playlist(key)
    playlist.locked, playlist.hidden = locked, []
    return f"{'Locked' if locked else 'Unlocked'} “{playlist.name}”"


def release(layout: Layout, key: int) -> str:
    """Let regrouping treat a playlist like any other again."""
    playlist = layout.playlist(key)
    playlist.shaped, playlist.pinned = False, []
    return f"Let “{playlist.name}” be regrouped"


def set_order(layout: Layout, key: int, order: str) -> str:
    playlist = layout.playlist(key)
    playlist.order, playlist.description = order, ""
    return f"Changed the play order of “{playlist.name}”"


def move(layout: Layout, workspace: Workspace, songs: list[int], to: int) -> str:
    """Songs in a locked playlist stay, so that a lasso cannot take them by accident."""
    locked = {song for playlist in layout.playlists if playlist.locked for song in playlist.songs}
    moving = {song for song in songs if song in workspace.row_of} - locked
    if not moving:
        locked_note = " Songs in a locked playlist stay where they are." if songs else ""
        raise PlanError(f"Choose the songs to move first.{locked_note}")
    for playlist in layout.playlists:
        playlist.pinned = [song for song in playlist.pinned if song not in moving]
    layout.left_out = [song for song in layout.left_out if song not in moving]
    what = f"{len(moving):,} song{'s' * (len(moving) != 1)}"
    if to == LEAVE_OUT:
        layout.left_out += sorted(moving)
        return f"Left out {what}"
    home = layout.add([], shaped=True) if to == NEW_PLAYLIST else _unlocked(layout.playlist(to))
    gather_into(layout, home, list(moving))
    home.pinned += sorted(moving)
    return f"Moved {what} to " + (f"“{home.name}”" if home.name else "a new playlist")
