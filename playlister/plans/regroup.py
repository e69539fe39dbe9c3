"""Groups the songs afresh, and carries the person's edits over to the new groups."""

from contextlib import suppress

import numpy as np
from scipy.optimize import linear_sum_assignment

from analysis.arrays import Rows
from analysis.grouping import group
from analysis.published import METHODS
from playlister.plans.filters import unwanted
from playlister.plans.layout import Layout, Options, PlanError, Proposed
from playlister.plans.settle import settle
from playlister.plans.workspace import Workspace

# A new group succeeds an old playlist if either has at least this share of its songs in the other.
SAME_PLAYLIST = 0.5
# With more news than this share of the songs, the old groups no longer describe the library.
REGROUP_SHARE = 0.25


def catch_up(workspace: Workspace, layout: Layout, before: dict[str, int]) -> tuple[Layout, bool]:
    """The layout for a library whose coverage was `before`, and whether it had to be regrouped."""
    now = workspace.coverage
    news = max(now[name] - before[name] for name in ("songs", "audio", "tags"))
    if news > REGROUP_SHARE * now["songs"]:
        with suppress(PlanError):  # the options may not suit the songs that there are now
            return regroup(workspace, layout.model_copy(deep=True), layout.options), True
    return settle(workspace, layout), False


def regroup(workspace: Workspace, layout: Layout, options: Options) -> Layout:
    layout.options, layout.noise, layout.elbow = options, [], []
    for each in layout.playlists:  # settling hides again those that the new options leave out
        if each.hidden:
            each.songs, each.hidden, each.description = each.songs + each.hidden, [], ""
    kept = [p for p in layout.playlists if p.locked or p.shaped or p.dropped]
    old = [p for p in layout.playlists if not (p.locked or p.shaped or p.dropped)]
    held = {song for playlist in kept for song in playlist.songs} | set(unwanted(workspace, layout))
    rows = workspace.rows(song for song in workspace.row_of if song not in held)
    fixed = sum(not playlist.dropped for playlist in kept)
    groups = _groups(workspace, layout, rows, options.count and max(options.count - fixed, 1))

    layout.playlists = kept
    heirs = _heirs(old, groups)
    for index, songs in enumerate(groups):
        if playlist := heirs.get(index):
            name = playlist.name if playlist.renamed else ""
            update = {"songs": songs, "name": name, "description": ""}
            layout.playlists.append(playlist.model_copy(update=update))
        else:
            layout.add(songs)
    # A playlist that the person has worked on stays as it was if no group takes its place.
    succeeded = {playlist.key for playlist in heirs.values()}
    for orphan in old:
        if orphan.key not in succeeded and (orphan.renamed or orphan.pinned):
            layout.playlists.append(orphan)
            gather_into(layout, orphan, list(orphan.songs))
    for playlist in layout.playlists:
        gather_into(layout, playlist, playlist.pinned)
    return settle(workspace, layout)


def gather_into(layout: Layout, home: Proposed | None, songs: list[int]) -> None:
    """Take the songs from wherever they are, and put them in `home`, if there is one."""
    if not (moving := set(songs)):
        return
    for playlist in layout.playlists:
        if playlist is not home and not moving.isdisjoint(playlist.songs):
            playlist.songs = [song for song in playlist.songs if song not in moving]
            playlist.description = ""
        playlist.hidden = [song for song in playlist.hidden if song not in moving]
    if home and (arriving := moving.difference(home.songs)):
        home.songs, home.description = home.songs + sorted(arriving), ""


def _groups(workspace: Workspace, layout: Layout, rows: Rows, count: int | None) -> list[list[int]]:
    if not len(rows):
        return []
    if count and count > len(rows):
        raise PlanError(f"There are only {len(rows):,} songs to group: ask for fewer playlists.")
    if method := layout.options.method:
        try:
            found = METHODS[method](workspace.songs.iloc[rows].reset_index(drop=True), count)
        except ValueError as problem:
            raise PlanError(str(problem)) from problem
        labels, layout.elbow = found.labels, found.elbow
        layout.noise = workspace.ids(rows[labels < 0])
    else:
        lean = layout.options.lean
        near = None if count else workspace.near(lean, rows)
        labels = group(workspace.points(lean)[rows], count, near)
    return [workspace.ids(rows[labels == label]) for label in np.unique(labels[labels >= 0])]


def _heirs(old: list[Proposed], groups: list[list[int]]) -> dict[int, Proposed]:
    """The old playlist that each group succeeds, by the group's index."""
    group_of = {song: index for index, songs in enumerate(groups) for song in songs}
    shared = np.zeros((len(old), len(groups)))
    for row, playlist in enumerate(old):
        np.add.at(shared[row], [group_of[s] for s in playlist.songs if s in group_of], 1)
    return {
        int(column): old[row]
        for row, column in zip(*linear_sum_assignment(shared, maximize=True), strict=True)
        if shared[row, column] >= SAME_PLAYLIST * min(len(old[row].songs), len(groups[column]))
    }
