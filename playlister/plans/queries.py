"""Questions about a plan's songs."""

from analysis.explain import explain
from analysis.fit import nearest
from playlister.plans.layout import Layout
from playlister.plans.workspace import Workspace
from playlister.sources.records import fold

NEIGHBOURS = 3


def search(workspace: Workspace, query: str) -> list[int]:
    """The songs whose title, artists, album or genres hold every word of the query."""
    words = fold(query).split()
    texts = workspace.searchable.items() if words else ()
    return [song for song, text in texts if all(word in text for word in words)]


def why_here(workspace: Workspace, layout: Layout, song_id: int) -> list[str]:
    home = next((playlist for playlist in layout.shown if song_id in playlist.songs), None)
    if not home:
        reasons = [reason for reason, songs in layout.set_aside.items() if song_id in songs]
        return [f"{reason}." for reason in reasons] or ["It is not in this plan."]
    row, members = workspace.row_of[song_id], workspace.rows(home.songs)
    near = nearest(workspace.points(layout.options.lean), row, members, NEIGHBOURS)
    sentences = explain(workspace.songs, row, members, near)
    if song_id in home.pinned:
        sentences.insert(0, "You moved it here.")
    if key := home.summary.doubtful.get(song_id):
        sentences.append(f"It is a close call: “{layout.playlist(key).name}” would suit it too.")
    return sentences
