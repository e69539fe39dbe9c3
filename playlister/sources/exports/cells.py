"""The rules for text in a cell, each with its inverse, so that what is written reads back."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

T = TypeVar("T")

EMPTY_WORDS = frozenset({"undefined", "null", "#N/A"})
FORMULA = re.compile(r"'*(?:[\t\r]|\s*[-=+@－＝＋＠])")
UNSTORABLE = re.compile("[\0\ud800-\udfff]")
LISTED_NAME = re.compile(r"(?:\\[\\;]|[^;])+")
ESCAPED = re.compile(r"\\([\\;])")


def read_each(read: Callable[[str], T], cells: Sequence[str]) -> list[T]:
    """Like map, but reads each distinct cell once."""
    values = {cell: read(cell) for cell in set(cells)}
    return [values[cell] for cell in cells]


def storable(text: str) -> str:
    """The text without NULs and lone surrogates, which databases refuse."""
    return text if text.isprintable() else UNSTORABLE.sub("", text)


def write_text(text: str) -> str:
    text = storable(text)
    return f"'{text}" if _looks_like_formula(text) else text


def read_exact_text(cell: str) -> str:
    text = storable(cell)
    return text[1:] if text.startswith("'") and _looks_like_formula(text) else text


def read_text(cell: str) -> str:
    text = read_exact_text(cell.strip()).strip()
    return "" if text in EMPTY_WORDS else text


def _looks_like_formula(text: str) -> bool:
    # Looking past apostrophes is what tells the title '=1 from the protected title =1.
    return FORMULA.match(text) is not None


def join_names(names: Iterable[str]) -> str:
    return ";".join(name.replace("\\", "\\\\").replace(";", "\\;") for name in names)


def split_names(text: str) -> list[str]:
    if "\\" not in text:
        return text.split(";")
    return [ESCAPED.sub(r"\1", name) for name in LISTED_NAME.findall(text)]
