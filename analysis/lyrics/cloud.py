"""Lays out a word cloud. The browser draws it, so that its fonts cover every script."""

import unicodedata
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from math import ceil

import numpy as np
import regex
from PIL import ImageFont
from pydantic import BaseModel

from analysis.arrays import Mask
from analysis.covers import FONT_FILE, FONT_PACKAGE

WIDTH, HEIGHT = 480, 280
MOST_WORDS = 50
LARGEST, SMALLEST = 52, 12
CELL = 4  # words are placed on a grid this fine
GAP = 4
FONT_AXES = (14, 600)  # the text cut, and the weight that pages draw clouds in
# Room above and below the baseline, as shares of the size. Many scripts stack marks on letters.
USUAL_ROOM, TALL_ROOM = (0.9, 0.22), (1.2, 0.45)

_IN_THE_FONT = regex.compile(r"[\p{Latin}\p{Greek}\p{Cyrillic}]")
_USUAL_HEIGHT = regex.compile(r"[\0-\u024f\p{Greek}\p{Cyrillic}\p{East_Asian_Width=Wide}ー]+")
_BROAD = regex.compile(r"[\p{Tamil}\p{Malayalam}\p{Telugu}\p{Kannada}\p{Sinhala}\p{Myanmar}]")


class CloudWord(BaseModel):
    """For SVG <text> with text-anchor="middle". With `width` as its textLength, and with
    lengthAdjust="spacingAndGlyphs", it keeps to its place whichever font the browser takes.
    """

    text: str
    size: int
    x: int  # of its middle
    y: int  # of its baseline
    width: int


class Cloud(BaseModel):
    width: int = WIDTH
    height: int = HEIGHT
    words: list[CloudWord] = []  # the largest first


def lay_out(weights: Mapping[str, float]) -> Cloud:
    """The heaviest words, each as near to the middle as there is room."""
    heaviest = sorted(weights, key=lambda word: (-weights[word], word))[:MOST_WORDS]
    taken = np.zeros((HEIGHT // CELL, WIDTH // CELL), bool)
    words = []
    size = LARGEST
    for text in heaviest:
        size = min(size, max(SMALLEST, round(LARGEST * weights[text] / weights[heaviest[0]])))
        while not (word := _place(text, size, taken)) and size > SMALLEST:
            size -= 1
        if word:
            words.append(word)
    return Cloud(words=words)


def _place(text: str, size: int, taken: Mask) -> CloudWord | None:
    """Marks the word's cells as taken, if it fits anywhere."""
    width = ceil(size * sum(map(_advance, text)))
    above, below = USUAL_ROOM if _USUAL_HEIGHT.fullmatch(text) else TALL_ROOM
    high, wide = ceil(size * (above + below) / CELL), ceil((width + GAP) / CELL)
    sums = np.pad(taken.cumsum(axis=0).cumsum(axis=1), ((1, 0), (1, 0)))
    covered = sums[high:, wide:] - sums[:-high, wide:] - sums[high:, :-wide] + sums[:-high, :-wide]
    free = np.argwhere(covered == 0)
    if not len(free):
        return None
    from_middle = (free + np.array([high, wide]) / 2) / taken.shape - 0.5
    top, left = free[(from_middle**2).sum(axis=1).argmin()].tolist()
    taken[top : top + high, left : left + wide] = True
    x, y = (2 * left + wide) * CELL // 2, round(top * CELL + above * size)
    return CloudWord(text=text, size=size, x=x, y=y, width=width)


@cache
def _advance(letter: str) -> float:
    """As a share of the size. Outside the pages' own font it is an estimate."""
    if unicodedata.category(letter) in ("Mn", "Cf"):
        return 0
    if _IN_THE_FONT.match(letter):
        return _font().getlength(letter) / _font().size
    if unicodedata.east_asian_width(letter) == "W":
        return 1
    return 0.8 if _BROAD.match(letter) else 0.58


@cache
def _font() -> ImageFont.FreeTypeFont:
    path = str(files(FONT_PACKAGE) / FONT_FILE)
    font = ImageFont.truetype(path, 200, layout_engine=ImageFont.Layout.BASIC)
    font.set_variation_by_axes(list(FONT_AXES))
    return font
