"""Reads Excel workbooks: a table from each visible sheet that holds songs."""

import io
import warnings
from collections.abc import Iterable, Iterator
from datetime import timedelta

from .errors import Unreadable
from .limits import Budget
from .tables import NoSongColumns, Row, Table, find_table

MAX_COLUMNS = 200  # a sheet's stated width can be 16,384 empty columns


def read_workbook(data: bytes, budget: Budget) -> list[Table]:
    tables = []
    complaint = NoSongColumns("it is empty")
    for title, rows in _sheets(data, budget).items():
        try:
            table = find_table(rows)
        except NoSongColumns as cause:
            complaint = cause if rows else complaint
        else:
            table.name = title
            tables.append(table)
    if not tables:
        raise complaint
    if len(tables) == 1:
        tables[0].name = ""  # the file's name says more than "Sheet1"
    return tables


def _sheets(data: bytes, budget: Budget) -> dict[str, list[Row]]:
    import openpyxl  # slow to import, and seldom needed

    try:
        with warnings.catch_warnings(action="ignore"):  # about styles, which do not matter here
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            sheets = {}
            for sheet in book.worksheets:
                if sheet.sheet_state == "visible":
                    # Some programs state a wrong size, which would hide rows.
                    sheet.reset_dimensions()
                    sheets[sheet.title] = list(_rows(sheet.iter_rows(values_only=True), budget))
            return sheets
    except Unreadable:
        raise
    except Exception as error:  # openpyxl passes on whatever its parsers raise
        raise Unreadable("the workbook is damaged") from error


def _rows(values: Iterable[tuple[object, ...]], budget: Budget) -> Iterator[Row]:
    for row in values:
        budget.rows.spend(1)
        yield [_text(value) for value in row[:MAX_COLUMNS]]


def _text(value: object) -> str:
    if isinstance(value, timedelta):
        minutes, seconds = divmod(round(value.total_seconds()), 60)
        return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}"
    return "" if value is None else str(value)
