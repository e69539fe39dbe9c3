"""Charts as Plotly figures, each with its numbers as a table. static/charts.js themes them."""

import html
import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from analysis.colours import playlist_colour
from playlister.plans.layout import Layout, Proposed
from playlister.plans.summary import SOUND

Json = dict[str, Any]
BAR_HEIGHT, AXIS_HEIGHT = 22, 50
TALL = 340


@dataclass(frozen=True)
class Chart:
    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[object]]
    traces: list[Json]
    layout: Json = field(default_factory=dict)
    note: str = ""
    wide: bool = False

    @property
    def figure(self) -> str:
        return json.dumps({"data": self.traces, "layout": self.layout})


def as_text(labels: Iterable[object]) -> list[str]:
    """Plotly reads tags such as <a> in its labels."""
    return [html.escape(str(label), quote=False) for label in labels]


def columns(title: str, names: tuple[str, str], rows: Sequence[tuple[object, float]]) -> Chart:
    labels, values = [row[0] for row in rows], [row[1] for row in rows]
    bars = {
        "type": "bar",
        "x": as_text(labels),
        "y": values,
        "marker": {"color": playlist_colour(0)},
    }
    return Chart(title, names, rows, [bars], {"xaxis": {"type": "category"}})


def ranking(
    title: str, names: tuple[str, str], rows: Iterable[tuple[str, float, str]], note: str = ""
) -> Chart:
    """Horizontal bars of (label, value, colour), the largest on top."""
    ranked = sorted(rows, key=lambda row: -row[1])
    labels, places = as_text(row[0] for row in ranked), list(range(len(ranked)))
    bars = {
        "type": "bar",
        "orientation": "h",
        "y": places,  # not the labels, which would merge namesakes
        "x": [row[1] for row in ranked],
        "hovertext": labels,
        "hoverinfo": "x+text",
        "marker": {"color": [row[2] for row in ranked]},
    }
    ticks = as_text(row[0] if len(row[0]) < 26 else row[0][:24] + "…" for row in ranked)
    layout = {
        "height": AXIS_HEIGHT + BAR_HEIGHT * len(ranked),
        "yaxis": {
            "tickvals": places,
            "ticktext": ticks,
            "autorange": "reversed",
            "showgrid": False,
        },
    }
    return Chart(title, names, [row[:2] for row in ranked], [bars], layout, note)


def heatmap(
    title: str,
    corner: str,
    labels: list[str],
    cells: Sequence[Sequence[float]],
    note: str,
    **style: object,
) -> Chart:
    """A square table, with the same labels down and across."""
    names = as_text(labels)
    squares = {"type": "heatmap", "x": names, "y": names, "z": cells, "xgap": 2, "ygap": 2}
    plain = {"showgrid": False, "type": "category"}
    layout = {"xaxis": plain, "yaxis": plain | {"autorange": "reversed"}, "height": TALL}
    rows = [[label, *row] for label, row in zip(labels, cells, strict=True)]
    return Chart(title, [corner, *labels], rows, [squares | style], layout, note)


def rankings(playlists: list[Proposed]) -> list[Chart]:
    sizes = [(each.name, len(each.songs), each.colour) for each in playlists]
    cohesions = [(each.name, round(100 * each.summary.cohesion), each.colour) for each in playlists]
    charts = [
        ranking("Songs", ("Playlist", "Songs"), sizes),
        ranking("Cohesion", ("Playlist", "Percent"), cohesions),
    ]
    for name, label in SOUND.items():
        heard = [each for each in playlists if name in each.summary.sound]
        rows = [(each.name, round(100 * each.summary.sound[name]), each.colour) for each in heard]
        charts.append(ranking(label, ("Playlist", "Out of 100"), rows))
    return [chart for chart in charts if chart.rows]


def overlay(playlists: list[Proposed]) -> Chart | None:
    if not (heard := [each for each in playlists if each.summary.sound]):
        return None
    labels = list(SOUND.values())
    values = [[round(100 * each.summary.sound.get(name, 0)) for name in SOUND] for each in heard]
    traces = [
        {
            "type": "scatterpolar",
            "name": as_text([each.name])[0],
            "theta": [*labels, labels[0]],
            "r": [*sound, sound[0]],
            "fill": "toself",
            "fillcolor": each.colour + "26",
            "line": {"color": each.colour},
        }
        for each, sound in zip(heard, values, strict=True)
    ]
    rows = [[each.name, *sound] for each, sound in zip(heard, values, strict=True)]
    layout = {"height": 440, "showlegend": True, "margin": {"l": 84, "r": 50, "t": 30}}
    return Chart("How they sound", ["Playlist", *labels], rows, traces, layout, wide=True)


def elbow(layout: Layout) -> Chart | None:
    if not layout.elbow:
        return None
    counts, spreads = zip(*((k, round(spread, 1)) for k, spread in layout.elbow), strict=True)
    line = {
        "x": counts,
        "y": spreads,
        "mode": "lines+markers",
        "line": {"color": playlist_colour(0)},
    }
    note = "The number of playlists is taken where the curve bends most."
    rows = list(zip(counts, spreads, strict=True))
    axes = {"xaxis": {"title": {"text": "Playlists"}}, "yaxis": {"title": {"text": "Inertia"}}}
    return Chart("The elbow", ("Playlists", "Inertia"), rows, [line], axes, note)
