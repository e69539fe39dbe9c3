"""Draws a playlist's cover: a pattern in its colour, above its name."""

import colorsys
import math
import textwrap
import unicodedata
from functools import cache
from importlib.resources import files
from io import BytesIO
from random import Random

from PIL import Image, ImageDraw, ImageFont

from analysis.colours import Rgb, tone
from analysis.motifs import MOTIFS

SIDE = 640
# Pillow's shapes have jagged edges, so they are drawn larger and scaled down.
OVERSAMPLING = 2
BAND_TOP = SIDE * 2 // 3
MARGIN = 40
LINE_HEIGHT = 1.08
# Font size and the lines that fit at it. Few and large, as a cover is mostly seen as a thumbnail.
SETTINGS = ((96, 1), (84, 1), (72, 2), (62, 2), (54, 2), (46, 3), (38, 3), (30, 4))
# Pillow's built-in font has no bold and no accents. Inter has Latin, Greek and Cyrillic.
FONT_PACKAGE, FONT_FILE = "fontpkg_inter", "files/Inter[opsz,wght].ttf"
FONT_AXES = (32, 750)  # the display cut, and a weight

YELLOW = 0.15
# Accents. The exact opposite of a colour is often garish; gold suits all but its own neighbours.
GOLD, CORAL, TEAL = (255, 196, 77), (255, 122, 102), (58, 190, 184)


def cover(name: str, colour: str, seed: str) -> bytes:
    """A square JPEG. `colour` is "#rrggbb", and `seed` picks the pattern."""
    random = Random(seed)
    band, *tones = _tones(colour)
    large = Image.new("RGB", (SIDE * OVERSAMPLING,) * 2, tones[0])
    random.choice(MOTIFS)(ImageDraw.Draw(large), large.width, tones, random)
    image = large.reduce(OVERSAMPLING)

    name = " ".join(unicodedata.normalize("NFC", name).split())
    if name and all(map(_has_glyph, name)):
        draw = ImageDraw.Draw(image)
        draw.rectangle((0, BAND_TOP, SIDE, SIDE), band)
        _write(draw, name)

    jpeg = BytesIO()
    image.save(jpeg, "JPEG", quality=90, subsampling=0)
    return jpeg.getvalue()


def _tones(colour: str) -> list[Rgb]:
    """From nearly black to light through the colour itself, and then an accent."""
    red, green, blue = bytes.fromhex(colour.removeprefix("#"))
    hue, _, _ = colorsys.rgb_to_hls(red / 255, green / 255, blue / 255)
    # As painters do, lights lean to yellow and shadows away from it, which keeps them from mud.
    to_yellow = (YELLOW - hue + 0.5) % 1 - 0.5
    lean = math.copysign(0.025, to_yellow)
    return [
        tone(hue - 2 * lean, 0.11, 0.45),
        tone(hue - 2 * lean, 0.21, 0.55),
        tone(hue - lean, 0.32, 0.6),
        (red, green, blue),
        tone(hue + lean / 2, 0.73, 0.65),
        tone(hue + lean, 0.89, 0.7),
        GOLD if abs(to_yellow) > 0.14 else CORAL if to_yellow < 0.01 else TEAL,
    ]


def _write(draw: ImageDraw.ImageDraw, name: str) -> None:
    size, lines = _set_type(name)
    middle = (BAND_TOP + SIDE) / 2
    for number, line in enumerate(lines):
        y = middle + (number - (len(lines) - 1) / 2) * size * LINE_HEIGHT
        draw.text((MARGIN, y), line, "white", _font(size), anchor="lm")


def _set_type(name: str) -> tuple[int, list[str]]:
    """The largest size at which the name fits, and its lines, as even as they can be."""
    for size, most_lines in SETTINGS:
        for width in range(len(name) // most_lines or 1, len(name) + 1):
            lines = textwrap.wrap(name, width, break_long_words=False, break_on_hyphens=False)
            if len(lines) <= most_lines:
                break
        if max(map(_font(size).getlength, lines)) <= SIDE - 2 * MARGIN:
            return size, lines
    # No letter is wider than the font's size, so this many always fit.
    return size, textwrap.wrap(name, SIDE // size - 3, max_lines=most_lines, placeholder="…")


@cache
def _has_glyph(letter: str) -> bool:
    font = _font(SETTINGS[-1][0])
    return bytes(font.getmask(letter)) != bytes(font.getmask("\U0010ffff"))


@cache
def _font(size: int) -> ImageFont.FreeTypeFont:
    # The basic engine lays text out alike on every machine; the other depends on system libraries.
    path = str(files(FONT_PACKAGE) / FONT_FILE)
    font = ImageFont.truetype(path, size, layout_engine=ImageFont.Layout.BASIC)
    font.set_variation_by_axes(list(FONT_AXES))
    return font
