"""Reads CSV, whatever its separator."""

import csv
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from .errors import Unreadable
from .limits import MAX_CELLS, MAX_FILE_BYTES, Budget
from .tables import HEADER_SEARCH_ROWS, Row, Table, find_table, header_score

SEPARATORS = ",;\t|"
SAMPLE_CHARACTERS = 50_000
MAX_MENDED_CHARACTERS = 5_000
# Not str.splitlines, which also breaks at characters that titles hold.
LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")

csv.field_size_limit(MAX_FILE_BYTES)  # lyrics can exceed the default


def read_delimited(text: str, budget: Budget) -> Table:
    separator = _separator(text[:SAMPLE_CHARACTERS])
    if text.count("\n") + text.count("\r") >= budget.rows.left:
        # Counting first refuses an oversized file before any of it is kept.
        budget.rows.check(sum(1 for _ in islice(_rows(text, separator), budget.rows.left + 2)) - 1)
    if text.count(separator[0]) > MAX_CELLS:
        raise Unreadable(f"it has more than {MAX_CELLS:,} cells")
    table = find_table(_rows(text, separator))
    budget.rows.spend(len(table.rows))
    _check_widths(table, separator)
    if not text.endswith(("\n", "\r")):
        _check_last_row(table)
    return table


def _separator(sample: str) -> str:
    """The one that gives the best header, with the space that follows it there, if any."""
    lines = LINE.findall(sample.lstrip())[: 2 * HEADER_SEARCH_ROWS]
    score, _, separator, header = max(
        (header_score(next(csv.reader([line], delimiter=mark))), count, mark, line)
        for mark, count in zip(SEPARATORS, map(sample.count, SEPARATORS), strict=True)
        for line in lines or [""]
    )
    return f"{separator} " if score and f"{separator} " in header else separator


def _rows(text: str, separator: str) -> Iterator[Row]:
    start = end = width = 0

    def lines() -> Iterator[str]:
        nonlocal end
        for line in LINE.finditer(text, start):
            end = line.end()
            yield line[0]

    while start < len(text):
        try:
            for row in _parse(lines(), separator):
                start, width = end, len(row) or width
                yield row
        except csv.Error as error:
            line = next(lines())
            if not (mended := _mend(line.rstrip("\r\n"), separator, width)):
                number = 1 + sum(1 for _ in LINE.finditer(text, 0, start))
                raise Unreadable(
                    f"it is cut off, or a quotation mark on line {number} is out of place"
                ) from error
            start = end
            yield mended


def _parse(lines: Iterator[str], separator: str) -> Iterator[Row]:
    return csv.reader(lines, delimiter=separator[0], skipinitialspace=" " in separator, strict=True)


def _mend(line: str, separator: str, width: int) -> Row | None:
    """Some exporters do not double the quotes in a cell. Trust a repair only if it fits."""
    if len(line) > MAX_MENDED_CHARACTERS:
        return None
    mark = re.escape(separator)
    doubled = re.sub(
        rf'(?:^|(?<={mark}))"(.*?)"(?={mark}(?! )|$)',
        lambda cell: '"' + re.sub('""?', '""', cell[1]) + '"',
        line,
    )
    repairs = []
    with suppress(csv.Error):
        repairs.append(next(_parse(iter([doubled]), separator)))
    if line.count('"') % 2 == 0:
        repairs.append(line.split(separator))  # from a program that never quotes
    return next((row for row in repairs if len(row) == width), None)


def _check_widths(table: Table, separator: str) -> None:
    for row in table.rows:
        if any(map(str.strip, row[len(table.names) :])):
            raise Unreadable(
                f"the row that begins “{separator.join(row)[:60]}” has more cells than the header;"
                f" put quotation marks around any cell that holds {separator[0]!r}"
            )


def _check_last_row(table: Table) -> None:
    """Some exporters write short rows, so only one of a width seen nowhere else is cut off."""
    widths = [len(row) for row in table.rows]
    if widths and widths[-1] < len(table.names) and widths.count(widths[-1]) == 1:
        raise Unreadable("it is cut off in the middle of its last row")
