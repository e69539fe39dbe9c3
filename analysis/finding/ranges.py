"""Reads years, decades and tempos."""

import math
import re

from pandas import DataFrame

from analysis.finding.clues import Clue, within
from analysis.finding.request import Kind
from analysis.traits import release_years

_SPELT = "twenties thirties forties fifties sixties seventies eighties nineties noughties"
DECADES = {name: 1920 + 10 * index for index, name in enumerate(_SPELT.split())}
DECADES |= {"aughts": 2000, "y2k": 2000}
PARTS = {"early": (0, 4), "mid": (3, 7), "late": (5, 9), None: (0, 9)}
BPM_SLACK = 5

_BELOW = "before|pre|until|under|below"
_ABOVE = "after|post|since|over|above"
_SIDE = rf"(?:(?:(?P<below>{_BELOW})|(?P<above>{_ABOVE})) (?:the )?)?"
_TO = " (?:to |through |thru )?"
_YEAR = r"(?:19|20)\d\d"
_DECADE = rf"(?:19|20)?\d0(?:s|er|ies)|{'|'.join(DECADES)}"
_TEMPO = re.compile(rf"{_SIDE}(?P<first>\d{{2,3}})(?:{_TO}(?P<last>\d{{2,3}}))? ?bpm")
_YEARS = re.compile(
    rf"{_SIDE}(?:(?P<part>early|mid|late) )?(?P<first>{_DECADE}|{_YEAR})"
    rf"(?:(?: to | through |(?<=\d) )(?P<last>{_DECADE}|{_YEAR}))?"
)


def range_clue(phrase: str, songs: DataFrame) -> Clue | None:
    if found := _TEMPO.fullmatch(phrase):
        slack = 0 if found["last"] or found["below"] or found["above"] else BPM_SLACK
        ends = sorted(int(found[end] or found["first"]) for end in ("first", "last"))
        low, high, said = _opened(found, ends[0] - slack, ends[1] + slack)
        fit = within(songs.tempo.to_numpy(float), low, high, BPM_SLACK)
        return Clue(Kind.TEMPO, f"{said} beats a minute", fit)
    if found := _YEARS.fullmatch(phrase):
        ends = [
            *_span(found["first"], found["part"]),
            *(_span(found["last"]) if found["last"] else ()),
        ]
        low, high, said = _opened(found, min(ends), max(ends))
        return Clue(Kind.DECADE, f"released {said}", within(release_years(songs), low, high, 3))
    return None


def _span(word: str, part: str | None = None) -> tuple[int, int]:
    if word.isdecimal():
        return int(word), int(word)
    start = DECADES.get(word) or int(word.rstrip("iers"))
    if start < 100:
        start += 1900 if start >= 30 else 2000
    return start + PARTS[part][0], start + PARTS[part][1]


def _opened(found: re.Match[str], low: int, high: int) -> tuple[float, float, str]:
    """The range once "before" or "after" is applied, and how to say it."""
    if found["below"]:
        return -math.inf, low - 1, f"up to {low - 1}"
    if found["above"]:
        start = low if found["above"] == "since" else high + 1
        return start, math.inf, f"from {start}"
    return low, high, f"in {low}" if low == high else f"{low} to {high}"
