"""Small pieces of English that names, descriptions and explanations share."""

import re
from collections.abc import Sequence

from analysis.genres import SCENES

ACRONYMS = frozenset(
    {
        *("aor", "atl", "ccm", "dj", "dnb", "ebm", "edm", "idm", "mpb", "nwobhm", "nyc", "opm"),
        *("ost", "r&b", "tv", "uk", "us", "usa", "vgm"),
    }
)
SMALL_WORDS = frozenset({"and", "de", "del", "do", "en", "n", "of", "the", "y"})


def title_case(tag: str) -> str:
    """A lower-case tag as a person would write it in a name: "UK Hip Hop", "Lo-Fi R&B"."""

    def capitalise(match: re.Match[str]) -> str:
        word = match.group()
        if word in ACRONYMS:
            return word.upper()
        return word if word in SMALL_WORDS and match.start() else word.capitalize()

    return re.sub(r"[^\s/-]+", capitalise, tag)


def prose_case(tag: str) -> str:
    """A lower-case tag as it stands within a sentence: "UK hip hop", "French house"."""
    return " ".join(
        title_case(word) if word in ACRONYMS or word in SCENES else word for word in tag.split()
    )


def year_span(first: int, last: int) -> str:
    return str(first) if first == last else f"{first} to {last}"


def listed(items: Sequence[str], conjunction: str = "and") -> str:
    if len(items) < 2:
        return "".join(items)
    return f"{', '.join(items[:-1])} {conjunction} {items[-1]}"


def plain(text: str) -> str:
    """The text on one line and without angle brackets, as music services want it."""
    return " ".join(re.sub(r"[<>\x00-\x1f]", " ", text).split())
