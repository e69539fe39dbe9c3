"""The rules for text in a cell, each with its inverse, so that what is written reads back."""

import re
from collections.abc import Iterable

EMPTY_WORDS = frozenset({"undefined", "null", "#N/A"})
FORMULA_STARTS = tuple("=+-@＝＋－＠")
UNSTORABLE = re.compile("[\0\ud800-\udfff]")
LISTED_NAME = re.compile(r"(?:\\[\\;]|[^;])+")
ESCAPED = re.compile(r"\\([\\;])")


def storable(text: str) -> str:
    """The text without NULs and lone surrogates, which databases refuse."""
    return text if text.isprintable() else UNSTORABLE.sub("", text)


def write_text(text: str) -> str:
    text = storable(text)
    return f"'{text}" if _needs_apostrophe(text) else text


def read_text(cell: str) -> str:
    cell = storable(cell)
    if cell.startswith("'") and _needs_apostrophe(cell[1:]):
        return cell[1:]
    cell = cell.strip()
    return "" if cell in EMPTY_WORDS else cell


def _needs_apostrophe(text: str) -> bool:
    """Whether a spreadsheet would run the text, or reading would change it."""
    # Looking past apostrophes is what tells the title '=1 from the protected title =1.
    bare = text.lstrip("'")
    return bare.startswith(FORMULA_STARTS) or bare != bare.strip() or bare in EMPTY_WORDS


def join_names(names: Iterable[str]) -> str:
    return ";".join(name.replace("\\", "\\\\").replace(";", "\\;") for name in names)


def split_names(text: str) -> list[str]:
    if "\\" not in text:
        return text.split(";")
    return [ESCAPED.sub(r"\1", name) for name in LISTED_NAME.findall(text)]
