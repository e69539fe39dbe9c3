"""How a bad file is reported."""

from collections.abc import Iterator
from contextlib import contextmanager

from .cells import storable


class ExportError(Exception):
    """A file cannot be read. The text names the file and the cause."""


class Unreadable(Exception):
    """The cause alone, raised by code that does not know the file's name."""


@contextmanager
def blaming(file_name: str, member: str = "") -> Iterator[None]:
    place = f"{member} in {file_name}" if member else file_name
    try:
        yield
    except Unreadable as cause:
        raise ExportError(storable(f"{place}: {cause}.")) from cause
