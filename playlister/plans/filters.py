"""Which songs the person's options leave out, and why."""

import numpy as np

from playlister.plans.layout import Layout
from playlister.plans.workspace import Workspace

SHORT_MS = 75_000  # intros, skits and interludes
BY_HAND = "You left it out"
NOISE = "The method found no group for it"


def unwanted(workspace: Workspace, layout: Layout) -> dict[int, str]:
    """The reason, by song id. A locked playlist keeps its songs whatever the options say."""
    songs, options = workspace.songs, layout.options
    rules = {}
    if options.unfiled_only:
        rules["Already in one of your playlists"] = workspace.vectors.known["company"]
    if options.without_explicit:
        rules["Explicit"] = songs["explicit"].to_numpy()
    if options.without_short:
        rules["Very short"] = (songs["duration_ms"] < SHORT_MS).to_numpy()
    for reason, column, chosen in (
        ("By an artist that you left out", "artists", options.without_artists),
        ("Of a genre that you left out", "genres", options.without_genres),
    ):
        if names := {name.casefold() for name in chosen}:
            hits = [not names.isdisjoint(map(str.casefold, each)) for each in songs[column]]
            rules[reason] = np.array(hits, bool)

    reasons = {
        song: reason for reason, mask in rules.items() for song in songs["id"][mask].tolist()
    }
    reasons |= {song: NOISE for song in layout.noise if song in workspace.row_of}
    for playlist in layout.playlists:
        for song in playlist.songs if playlist.locked else playlist.pinned:
            reasons.pop(song, None)
    return reasons | {song: BY_HAND for song in layout.left_out if song in workspace.row_of}
