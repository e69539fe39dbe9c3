"""Reads numbers, durations and audio features, and brings them to Spotify's scales."""

import math
import re
import unicodedata
from collections.abc import Sequence
from statistics import median

from ..records import FEATURE_RANGES
from .cells import read_each
from .columns import DURATION_UNITS, SHARES
from .tables import Table

UNIT = re.compile(r"(%|db|bpm|ms|s|/4)$")
NEGATIVE = re.compile(r"^\((.+)\)$|^(.+)-$")  # a spreadsheet's other ways to show a minus
GROUPED = re.compile(r"\d{1,3}([.,'’]\d{3})+(?=([.,]\d{1,2})?$)")
CLOCK = re.compile(r"(?:(\d{1,3}):)?(\d{1,4}):(\d\d(?:\.\d{1,6})?)")
NOTE = re.compile(r"([a-g]) ?([#♯b♭]?)(?:/[a-g][#♯b♭]?)? ?(major|minor|maj|min|m)?")
PITCHES = {"c": 0, "d": 2, "e": 4, "f": 5, "g": 7, "a": 9, "b": 11}
ACCIDENTALS = {"": 0, "#": 1, "♯": 1, "b": -1, "♭": -1}
MODES = {"major": 1.0, "maj": 1.0, "minor": 0.0, "min": 0.0, "m": 0.0}
WHOLE_FEATURES = ("key", "mode", "time_signature")
MAX_DURATION_MS = 2**31 - 1  # what an integer column holds
FLAGS = {
    **dict.fromkeys(
        ("true", "yes", "y", "1", "1.0", "explicit", "wahr", "vrai", "verdadero"), True
    ),
    **dict.fromkeys(("false", "no", "n", "0", "0.0", "clean", "falsch", "faux", "falso"), False),
}


def read_number(cell: str) -> float | None:
    """A comma is a decimal comma: nothing that is read this way reaches a thousand."""
    try:
        number = float(cell)
    except ValueError:
        try:
            number = float(_plain(cell).replace(",", "."))
        except ValueError:
            return None
    return number if math.isfinite(number) else None


def _plain(cell: str) -> str:
    text = unicodedata.normalize("NFKC", cell).lower().replace("−", "-").replace(" ", "")
    return NEGATIVE.sub(r"-\1\2", UNIT.sub("", text))


def read_milliseconds(cell: str) -> float | None:
    """Milliseconds are whole, so a comma or point before three digits marks thousands."""
    if not cell.isdecimal() and (grouped := GROUPED.match(_plain(cell))):
        return float(re.sub(r"\D", "", grouped[0]))
    return read_number(cell)


def read_flag(cell: str) -> bool | None:
    return FLAGS.get(cell.lower())


def read_count(cell: str) -> int | None:
    return int(cell) if cell.isdecimal() and len(cell) < 9 else None


def read_popularity(cell: str) -> int | None:
    number = read_number(cell)
    return round(number) if number is not None and 0 <= number <= 100 else None


def read_durations(table: Table) -> list[int | None]:
    cells = table.column("duration")
    header = table.header("duration")
    unit = next((size for end, size in DURATION_UNITS.items() if header.endswith(end)), None)
    numbers = read_each(read_milliseconds if unit == 1 else read_number, cells)
    unit = unit or _likely_unit(numbers)
    lengths = (
        clock or (number or 0) * unit
        for clock, number in zip(_clock_times(cells), numbers, strict=True)
    )
    return [round(length) if 1 <= length <= MAX_DURATION_MS else None for length in lengths]


def _likely_unit(numbers: Sequence[float | None]) -> int:
    """The unit in which the typical value is the length of a song."""
    typical = median([number for number in numbers if number] or [0])
    return 1 if typical > 10_000 else 1000 if typical > 20 else 60_000


def _clock_times(cells: Sequence[str]) -> list[float]:
    clocks = [CLOCK.fullmatch(cell) for cell in cells]
    # A spreadsheet takes 03:13 for three hours, and saves it as 03:13:00.
    shifted = all(clock[1] and clock[3] == "00" for clock in clocks if clock)
    shifted = shifted and any(int(clock[1]) for clock in clocks if clock)
    second = 1000 / 60 if shifted else 1000
    return [
        (int(clock[1] or 0) * 3600 + int(clock[2]) * 60 + float(clock[3])) * second if clock else 0
        for clock in clocks
    ]


def read_features(table: Table) -> list[dict[str, float]]:
    columns = {
        name: read_each(read_number, table.column(name))
        for name in FEATURE_RANGES
        if name in table.fields
    }
    for name in _percentages(columns):
        columns[name] = [value and round(value / 100, 10) for value in columns[name]]
    features = [dict(named) for named in read_each(_named_key, table.column("key"))]
    for known, cell in zip(features, table.column("mode"), strict=True):
        if cell.lower() in MODES:
            known["mode"] = MODES[cell.lower()]
    for name, values in columns.items():
        low, high = FEATURE_RANGES[name]
        whole = name in WHOLE_FEATURES
        for known, value in zip(features, values, strict=True):
            if value is not None and low <= value <= high and (not whole or value.is_integer()):
                known[name] = value
    return features


def _percentages(columns: dict[str, list[float | None]]) -> list[str]:
    """The columns that run to 100. One of only 0s and 1s follows the others."""
    shares = {name: list(filter(None, columns[name])) for name in SHARES if name in columns}
    sure = [name for name, values in shares.items() if values and median(values) > 1]
    return [
        name
        for name, values in shares.items()
        if name in sure or (sure and all(value.is_integer() for value in values))
    ]


def _named_key(cell: str) -> dict[str, float]:
    """The key, and the mode if given, of a name such as "A#/B♭ Minor"."""
    if not (note := NOTE.fullmatch(cell.lower())):
        return {}
    key = {"key": float((PITCHES[note[1]] + ACCIDENTALS[note[2]]) % 12)}
    return key | {"mode": MODES[note[3]]} if note[3] else key
