"""Flat pictures of songs and words among playlists."""

from collections.abc import Sequence

from analysis.colours import playlist_colour
from analysis.filing import among_centres
from playlister.library.models import Playlist
from playlister.plans.inbox import Inbox
from playlister.plans.workspace import Workspace
from playlister.web.figures import Chart, Json, as_text

NEW_SONGS = 80
NAMED_CENTRES = 10
GREY = "#8d8a96"

Spot = tuple[str, float, float]


def trace(
    name: str, spots: Sequence[Spot], mode: str, colour: str, size: int, **more: object
) -> Json:
    return {
        "name": as_text([name])[0],
        "x": [round(x, 3) for _, x, _ in spots],
        "y": [round(y, 3) for _, _, y in spots],
        "text": as_text(label for label, _, _ in spots),
        "textposition": "top center",
        "mode": mode,
        "hoverinfo": "text",
        "cliponaxis": False,
        "marker": {"color": colour, "size": size, "symbol": "diamond" if size > 10 else "circle"},
        **more,
    }


def scatter(title: str, note: str, traces: list[Json], rows: list[tuple[str, Spot]]) -> Chart:
    traces = [each for each in traces if each["x"]]
    hidden = {"visible": False}
    layout = {"height": 440, "showlegend": True, "xaxis": hidden, "yaxis": hidden}
    layout["margin"] = {"l": 40, "r": 40, "t": 24}
    table = [(label, what, round(x, 2), round(y, 2)) for what, (label, x, y) in rows]
    return Chart(title, ("Name", "What", "Across", "Up"), table, traces, layout, note, wide=True)


def song_label(workspace: Workspace, row: int) -> str:
    return f"{workspace.column('title')[row]} – {', '.join(workspace.column('artists')[row])}"


def new_songs_among_playlists(this: Playlist, inbox: Inbox, workspace: Workspace) -> Chart | None:
    learned = inbox.ranking.playlists
    peers = [p for p in inbox.playlists.values() if p.origin == this.origin and learned[p.pk].songs]
    fitting = workspace.recordings(song for song, _ in learned[this.pk].would_fit)
    new = workspace.recordings(each.song for each in inbox.waiting[:NEW_SONGS])
    rows = list(dict.fromkeys(fitting + new))
    if this not in peers or not rows:
        return None
    members = [workspace.recordings(learned[playlist.pk].songs) for playlist in peers]
    centres, songs = among_centres(workspace.points(""), members, rows)
    offsets = centres - centres[peers.index(this)]
    places = [(p.title, x, y) for p, (x, y) in zip(peers, centres.tolist(), strict=True)]
    places = [places[index] for index in (offsets**2).sum(axis=1).argsort(kind="stable")]
    spots = [
        (song_label(workspace, r), x, y) for r, (x, y) in zip(rows, songs.tolist(), strict=True)
    ]
    colour, other = playlist_colour(0), playlist_colour(1)
    layers = [
        ("Other new songs", spots[len(fitting) :], "markers", GREY, 6),
        ("Would fit here", spots[: len(fitting)], "markers", colour, 8),
        ("Farther playlists", places[NAMED_CENTRES:], "markers", GREY, 11),
        ("Nearer playlists", places[1:NAMED_CENTRES], "markers+text", other, 12),
        ("This playlist", places[:1], "markers+text", colour, 18),
    ]
    return scatter(
        "New songs among your playlists",
        "Each diamond is a playlist’s centre. Near means alike, as far as a flat picture can say.",
        [trace(*layer) for layer in layers],
        [(name, spot) for name, some, *_ in reversed(layers) for spot in some],
    )
