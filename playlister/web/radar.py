"""The geometry of a card's radar chart. As inline SVG, forty of them cost the page nothing."""

from math import cos, sin, tau
from typing import Any

from playlister.plans.summary import SOUND

RADIUS = 52
LABEL_REACH = 1.17
RINGS = (0.5, 1)


def _point(axis: int, reach: float) -> tuple[float, float]:
    angle = tau * axis / len(SOUND)
    return round(RADIUS * reach * sin(angle), 1), round(-RADIUS * reach * cos(angle), 1)


def _outline(sound: dict[str, float]) -> str:
    points = (_point(axis, sound.get(name, 0)) for axis, name in enumerate(SOUND))
    return " ".join(f"{x},{y}" for x, y in points)


GRID = [_outline(dict.fromkeys(SOUND, ring)) for ring in RINGS]
LABELS = [
    (label, x, y, "start" if x > 5 else "end" if x < -5 else "middle")
    for axis, label in enumerate(SOUND.values())
    for x, y in [_point(axis, LABEL_REACH)]
]


def radar(sound: dict[str, float], average: dict[str, float]) -> dict[str, Any]:
    return {
        "grid": GRID,
        "labels": LABELS,
        "shape": _outline(sound) if sound else "",
        "average": _outline(average),
        "figures": ", ".join(f"{SOUND[name]} {value:.0%}" for name, value in sound.items()),
    }


def radar_with_table(sound: dict[str, float], average: dict[str, float]) -> dict[str, Any]:
    rows = [
        (SOUND[name], round(100 * value), round(100 * average[name]) if name in average else "")
        for name, value in sound.items()
    ]
    return radar(sound, average) | {"columns": ("Out of 100", "Here", "All songs"), "rows": rows}
