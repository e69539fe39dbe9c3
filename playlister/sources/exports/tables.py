"""The shape that every format is brought into: columns of text, by field."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from itertools import chain, islice

from .cells import read_each, read_exact_text, read_text
from .columns import FIGURES, find_fields, fold_header
from .errors import Unreadable

Row = Sequence[str]

HEADER_SEARCH_ROWS = 30
PLAYLIST_FIELDS = ("playlist", "playlist_id", "playlist_number")
FREE_TEXT = ("playlist_id", "title", "artists", "album", "label", "genres")
SPOTIFY_LINK = re.compile(
    r"spotify(?::|\.com/(?:[\w-]+/)?)(track|episode|local|album|artist|playlist|show)[:/](\S*)"
)
TOTAL = re.compile(r"(grand )?totals?:?", re.IGNORECASE)
UNIT = re.compile(r"[(\[]?(ms|s|sec|min|db|bpm|%|[-–]|0[-–]1(00)?)[)\]]?", re.IGNORECASE)
NO_ARTISTS = "it has a column of titles but none of artists or Spotify links"


class NoSongColumns(Unreadable):
    """Nothing in the table could tell one song from another."""


class Role(Enum):
    LIKES = auto()
    PLAYLIST = auto()
    UNSTATED = auto()  # a playlist, unless it turns out to be the only list


@dataclass
class Table:
    names: list[str]  # the folded header
    fields: dict[str, list[int]]
    rows: list[Row]
    name: str = ""  # of the list, where the document and not the file's name gives it
    role: Role = Role.UNSTATED

    def columns(self, field: str) -> list[list[str]]:
        """The text of every column that holds the field, best first."""
        return [self._text(field, index) for index in self.fields.get(field, [])]

    def column(self, field: str) -> list[str]:
        """The text of the field's best column; empty cells if it has none."""
        if field not in self.fields:
            return [""] * len(self.rows)
        return self._text(field, self.fields[field][0])

    def places(self, *fields: str) -> set[int]:
        return {index for field in fields for index in self.fields.get(field, [])}

    def has_figures(self, row: Row) -> bool:
        return bool(_filled(row).keys() & self.places(*FIGURES))

    def header(self, field: str) -> str:
        return self.names[self.fields[field][0]] if field in self.fields else ""

    @property
    def is_playlisters(self) -> bool:
        own = {"playlist", "trackid", "title", "artists"}.intersection(self.names)
        return len(own) >= 3 or own == {"playlist", "trackid"}

    @property
    def is_backup(self) -> bool:
        return self.is_playlisters and "playlist_number" in self.fields

    def _text(self, field: str, index: int) -> list[str]:
        # A backup must come back exactly, and people do end a playlist's name with a space.
        exact = (
            self.is_playlisters if field == "playlist" else self.is_backup and field in FREE_TEXT
        )
        cells = [row[index] if index < len(row) else "" for row in self.rows]
        return read_each(read_exact_text if exact else read_text, cells)


def header_score(row: Row) -> int:
    """How many fields the row names, or 0 if they are not enough to tell a song."""
    fields = find_fields(fold_header(row)).keys()
    return len(fields) if fields & {"track_id", "isrc"} or fields >= {"title", "artists"} else 0


def find_table(all_rows: Iterable[Row]) -> Table:
    """The table among the rows, without the titles, blank rows, units and totals around it."""
    filled = (row for row in all_rows if any(map(str.strip, row)))
    top = list(islice(filled, HEADER_SEARCH_ROWS))
    start = _header_position(top)
    header = [] if start is None else top[start]
    below = top if start is None else top[start + 1 :]
    names = fold_header(header)
    if start is None:
        names = [""] * max(map(len, top), default=0)
    # Files that were joined end to end repeat their header.
    table = Table(names, find_fields(names), [row for row in chain(below, filled) if row != header])
    if table.rows and _is_units(table.rows[0], table):
        del table.rows[0]
    if table.rows and _is_total(table.rows[-1], table):
        del table.rows[-1]
    if table.is_backup:
        return table
    for index in _link_columns(below):
        if index not in table.fields.setdefault("track_id", []):
            table.fields["track_id"].append(index)
    if not header_score(header) and "track_id" not in table.fields:
        raise NoSongColumns(_what_is_missing(top))
    return table


def _header_position(top: list[Row]) -> int | None:
    scores = [header_score(row) for row in top]
    if max(scores, default=0) > 1:
        return scores.index(max(scores))
    # Links tell the songs, so whatever stands above the first of them will do as a header.
    if (linked := next((n for n, row in enumerate(top) if _link_columns([row])), None)) is not None:
        return linked - 1 if linked else None
    return scores.index(1) if 1 in scores else None


def _link_columns(rows: list[Row]) -> list[int]:
    return sorted(
        {
            index
            for row in rows
            for index, cell in enumerate(row)
            if "track" in cell and (link := SPOTIFY_LINK.search(cell)) and link[1] == "track"
        }
    )


def _filled(row: Row) -> dict[int, str]:
    return {index: cell.strip() for index, cell in enumerate(row) if cell.strip()}


def _is_units(row: Row, table: Table) -> bool:
    return table.has_figures(row) and all(map(UNIT.fullmatch, _filled(row).values()))


def _is_total(row: Row, table: Table) -> bool:
    """The word "Total" among numbers, unless it names a song or a backup's empty playlist."""
    filled = _filled(row)
    words = [cell for cell in filled.values() if any(map(str.isalpha, cell))]
    if len(words) != 1 or not TOTAL.fullmatch(words[0]):
        return False
    if table.is_backup and filled.keys() <= table.places(*PLAYLIST_FIELDS):
        return False
    return not all(filled.keys() & table.places(field) for field in ("title", "artists"))


def _what_is_missing(top: list[Row]) -> str:
    if not top:
        return "it is empty"
    found = {field for row in top for field in find_fields(fold_header(row))}
    if "title" in found and "artists" not in found:
        return NO_ARTISTS
    if "artists" in found and "title" not in found:
        return "it has a column of artists but none of titles or Spotify links"
    return "it has no columns for title and artist, and no Spotify links to songs"
