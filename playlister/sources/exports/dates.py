"""Reads dates a column at a time, because one cell seldom shows whether day or month is first."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta

MONTHS = "january february march april may june july august september october november december"
MONTH_NUMBERS = {
    spelling: number
    for number, name in enumerate(MONTHS.split(), start=1)
    for spelling in (name, name[:3], name[:4])
}
SPELLED = re.compile(
    r"(\d{1,4}|[a-z]+)(?:st|nd|rd|th)?([-/., ]{1,2})(\d{1,2}|[a-z]+)(?:st|nd|rd|th)?[-/., ]{1,2}"
    r"(\d{4}|\d{1,2})(?:[t, ]+(\d{1,2}):(\d\d)(:\d\d(?:\.\d+)?)? ?([ap]m)? ?(z|utc|[-+][\d:]+)?)?"
)
YEAR_OR_MONTH = re.compile(r"([12]\d{3})(?:[.,]0+|[-/](0?[1-9]|1[0-2])|(?:-00){1,2})?")
SERIAL = re.compile(r"[1-6]\d{4}([.,]\d+)?")  # a spreadsheet's count of days, 1927 to 2091
UNIX_TIME = re.compile(r"(1\d{9})(\d{3})?(\.\d+)?")
SERIAL_ZERO = datetime(1899, 12, 30, tzinfo=UTC)
ORDERS = ("dmy", "mdy", "ymd")


def read_times(cells: Sequence[str]) -> list[datetime | None]:
    """The moments in UTC, which is also assumed where no zone is given."""
    moments = {cell: _only_instant(options) for cell, options in _readings(cells).items()}
    return [moments[cell] for cell in cells]


def _only_instant(options: set[datetime]) -> datetime | None:
    if len(options) != 1:
        return None
    (moment,) = options
    # Spotify writes 1970-01-01 for an entry that is older than its records.
    return moment.astimezone(UTC) if 1970 < moment.year < 3000 else None


def read_release_dates(cells: Sequence[str]) -> list[str]:
    """YYYY, YYYY-MM or YYYY-MM-DD: as much of each date as is sure."""
    dates = {cell: _release_date(cell, options) for cell, options in _readings(cells).items()}
    return [dates[cell] for cell in cells]


def _release_date(cell: str, options: set[datetime]) -> str:
    if partial := YEAR_OR_MONTH.fullmatch(cell):
        return f"{partial[1]}-{int(partial[2]):02}" if partial[2] else partial[1]
    years = {moment.year for moment in options}
    if len(years) != 1 or not 1000 <= min(years) < 3000:
        return ""
    return min(options).date().isoformat() if len(options) == 1 else str(min(years))


def _readings(cells: Sequence[str]) -> dict[str, set[datetime]]:
    """What each cell may mean, in the orders of day, month and year that fit the whole column."""
    readings = {cell: {moment} if (moment := _standard(cell)) else set() for cell in set(cells)}
    spelled = {
        cell: by_order
        for cell, options in readings.items()
        if not options and (by_order := _by_order(cell))
    }
    fitting = [order for order in ORDERS if all(order in found for found in spelled.values())]
    for cell, by_order in spelled.items():
        readings[cell] = {by_order[order] for order in fitting or by_order}
    return readings


def _standard(cell: str) -> datetime | None:
    if SERIAL.fullmatch(cell):
        return SERIAL_ZERO + timedelta(seconds=round(float(cell.replace(",", ".")) * 86_400))
    if unix := UNIX_TIME.fullmatch(cell):
        return datetime.fromtimestamp(int(unix[1]), UTC)
    try:
        moment = datetime.fromisoformat(cell)
    except ValueError:
        return None
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)


def _by_order(cell: str) -> dict[str, datetime]:
    """The moment that the cell spells in each order in which it is a date."""
    if not (match := SPELLED.fullmatch(" ".join(cell.lower().split()))):
        return {}
    first, separator, second, third, hour, minute, seconds, half, zone = match.groups("")
    hours = int(hour or 0) % 12 + 12 * (half == "pm") if half else int(hour or 0)
    time = f"{hours:02}:{minute or '00'}{seconds}{zone if zone.startswith(('+', '-')) else 'Z'}"
    moments = {}
    for order in ORDERS:
        with suppress(ValueError):
            day = _date(dict(zip(order, (first, second, third), strict=True)))
            moments[order] = datetime.fromisoformat(f"{day}T{time}")
    if separator == "." and "dmy" in moments:  # no country writes the month first with points
        return {"dmy": moments["dmy"]}
    if not (first + second).isdecimal() and len(third) == 2 and "dmy" in moments:  # 05-Mar-21
        return {"dmy": moments["dmy"]}
    return moments


def _date(parts: dict[str, str]) -> date:
    year = int(parts["y"])
    if len(parts["y"]) == 2:  # nothing was released or added in the future
        year += 2000 if 2000 + year <= datetime.now(UTC).year else 1900
    elif len(parts["y"]) != 4:
        raise ValueError("not a year")
    return date(year, MONTH_NUMBERS.get(parts["m"]) or int(parts["m"]), int(parts["d"]))
