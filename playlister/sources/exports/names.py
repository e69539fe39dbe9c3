"""Splits cells that list artists or genres. Exporters join them in different ways."""

import re
from collections.abc import Callable, Iterable

from .cells import read_each, split_names
from .tables import Table

# Not the commas in "Tyler, The Creator" and "10,000 Maniacs".
TIGHT_COMMA = re.compile(r"(?<!\\),(?! )(?!(?<=\d,)\d{3}(?!\d))")
SPACED_COMMA = re.compile(r"(?<!\\), ")
PYTHON_LIST = re.compile(r"\[(['\"].*['\"])?\]")
QUOTED = re.compile(r"'((?:\\.|[^'\\])*)'|\"([^\"]*)\"")


def read_artists(table: Table, artist_ids: list[tuple[str, ...]]) -> list[tuple[str, ...]]:
    cells = table.column("artists")
    split = _artist_splitter(table, cells, artist_ids)
    return read_each(lambda cell: _names(cell, split), cells)


def read_genres(table: Table) -> list[tuple[str, ...]]:
    split = split_names if table.is_playlisters else re.compile("[;,]").split
    return read_each(lambda cell: _names(cell, split), table.column("genres"))


def _artist_splitter(
    table: Table, cells: list[str], artist_ids: list[tuple[str, ...]]
) -> Callable[[str], list[str]]:
    """A file joins artists in one way throughout, so the whole column decides."""
    if table.is_playlisters:
        return split_names
    distinct = set(cells)
    semicolons = sum(";" in cell for cell in distinct)
    tight = sum(1 for cell in distinct if TIGHT_COMMA.search(cell))
    spaced = [parts for cell in distinct if len(parts := SPACED_COMMA.split(cell)) > 1]
    escaped = sum("\\," in cell for cell in distinct)
    proven = escaped or any(len(ids) > 1 for ids in artist_ids)
    # "A, B" is two artists in a file where A or B usually also has a song alone.
    likely = 2 * sum(not distinct.isdisjoint(parts) for parts in spaced) > len(spaced)
    if (proven or likely) and len(spaced) + escaped > max(semicolons, tight):
        return lambda cell: [name.replace("\\,", ",") for name in SPACED_COMMA.split(cell)]
    return TIGHT_COMMA.split if tight > semicolons else split_names


def _names(cell: str, split: Callable[[str], Iterable[str]]) -> tuple[str, ...]:
    if PYTHON_LIST.fullmatch(cell):  # as scripts write a list
        names = ["".join(quoted).replace("\\'", "'") for quoted in QUOTED.findall(cell)]
    else:
        names = list(split(cell))
    return tuple(filter(None, map(str.strip, names)))
