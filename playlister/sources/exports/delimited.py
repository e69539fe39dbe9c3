"""Reads CSV, whatever its separator."""

import csv
import re
from collections.abc import Iterator
from itertools import islice

from .errors import Unreadable
from .limits import MAX_FILE_BYTES, Budget
from .tables import HEADER_SEARCH_ROWS, Row, Table, find_table, header_score

SEPARATORS = ",;\t|"
SAMPLE_CHARACTERS = 50_000
# Not str.splitlines, which also breaks at characters that titles hold.
LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")

csv.field_size_limit(MAX_FILE_BYTES)  # lyrics can exceed the default


def read_delimited(text: str, budget: Budget) -> Table:
    separator = _separator(text[:SAMPLE_CHARACTERS])
    # Counting first refuses an oversized file before any of it is kept.
    rows = _rows(text, separator)
    budget.rows.spend(sum(1 for _ in islice(rows, budget.rows.left + 1)))
    table = find_table(_rows(text, separator))
    _check_widths(table, separator)
    if not text.endswith(("\n", "\r")):
        _check_last_row(table)
    return table


def _separator(sample: str) -> str:
    """The one that gives the best header; failing that, the commonest."""
    lines = LINE.findall(sample.lstrip())[: 2 * HEADER_SEARCH_ROWS]

    def merit(separator: str) -> tuple[int, int]:
        rows = (next(csv.reader([line], delimiter=separator)) for line in lines)
        return max(map(header_score, rows), default=0), sample.count(separator)

    return max(SEPARATORS, key=merit)


def _rows(text: str, separator: str) -> Iterator[Row]:
    lines = (line[0] for line in LINE.finditer(text))
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    finished = 0
    try:
        for row in reader:
            finished = reader.line_num
            yield row
    except csv.Error as error:
        if "end of data" in str(error):
            cause = f"it is cut off, or a quotation mark on line {finished + 1} is never closed"
        else:
            cause = f"line {finished + 1} has a quotation mark out of place"
        raise Unreadable(cause) from error


def _check_widths(table: Table, separator: str) -> None:
    for row in table.rows:
        if any(map(str.strip, row[len(table.names) :])):
            raise Unreadable(
                f"the row that begins “{separator.join(row)[:60]}” has more cells than the header;"
                f" put quotation marks around any cell that holds {separator!r}"
            )


def _check_last_row(table: Table) -> None:
    """Some exporters write short rows, so only one that is shorter than all others is cut off."""
    widths = [len(row) for row in table.rows]
    if widths and widths[-1] < min(widths[:-1], default=len(table.names)):
        raise Unreadable("it is cut off in the middle of its last row")
