"""Splits cells that list artists or genres. Exporters join them in different ways."""

import re
from collections.abc import Callable

from .cells import read_each, split_names
from .tables import Table

Splitter = Callable[[str], list[str]]

# Not the commas in "Tyler, The Creator" and "10,000 Maniacs".
TIGHT_COMMA = re.compile(r"(?<!\\),(?! )(?!(?<=\d,)\d{3}(?!\d))")
SPACED_COMMA = re.compile(r"(?<!\\), ")
PYTHON_LIST = re.compile(r"\[(['\"].*['\"])?\]")
QUOTED = re.compile(r"'((?:\\.|[^'\\])*)'|\"([^\"]*)\"")


def read_artists(table: Table, artist_ids: list[tuple[str, ...]]) -> list[tuple[str, ...]]:
    cells = table.column("artists")
    split = split_names if table.is_playlisters else _artist_splitter(cells, artist_ids)
    return _split_each(table, cells, split)


def read_genres(table: Table) -> list[tuple[str, ...]]:
    split = split_names if table.is_playlisters else re.compile("[;,]").split
    return _split_each(table, table.column("genres"), split)


def _split_each(table: Table, cells: list[str], split: Splitter) -> list[tuple[str, ...]]:
    if table.is_backup:
        return read_each(lambda cell: tuple(filter(None, split(cell))), cells)
    return read_each(lambda cell: _names(cell, split), cells)


def _artist_splitter(cells: list[str], artist_ids: list[tuple[str, ...]]) -> Splitter:
    """A file joins artists in one way throughout, so the whole column decides."""
    distinct = set(cells)
    semicolons = sum(";" in cell for cell in distinct)
    tight = sum(1 for cell in distinct if TIGHT_COMMA.search(cell))
    spaced = [parts for cell in distinct if len(parts := SPACED_COMMA.split(cell)) > 1]
    escaped = sum("\\," in cell for cell in distinct)
    proven = escaped or any(len(ids) > 1 for ids in artist_ids)
    # "A, B" is two artists in a file where A or B usually also has a song alone.
    likely = sum(not distinct.isdisjoint(parts) for parts in spaced) > max(1, len(spaced) / 2)
    if (proven or likely) and len(spaced) + escaped > max(semicolons, tight):
        return lambda cell: [name.replace("\\,", ",") for name in SPACED_COMMA.split(cell)]
    return TIGHT_COMMA.split if tight > semicolons else split_names


def _names(cell: str, split: Splitter) -> tuple[str, ...]:
    if PYTHON_LIST.fullmatch(cell):  # as scripts write a list
        names = ["".join(quoted).replace("\\'", "'") for quoted in QUOTED.findall(cell)]
    else:
        names = split(cell)
    return tuple(filter(None, map(str.strip, names)))
