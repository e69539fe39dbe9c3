from io import BytesIO
from itertools import combinations

import numpy as np
import pytest
from PIL import Image, ImageColor

from analysis.colours import playlist_colour
from analysis.covers import BAND_TOP, cover

BLUE = "#3b82f6"


def lettering(name):
    """Which pixels of the cover's band are white."""
    band = np.array(Image.open(BytesIO(cover(name, BLUE, "seed"))))[BAND_TOP + 8 :]
    return band.min(axis=2) > 240


def luminance(colour):
    return (np.array(ImageColor.getrgb(colour)) / 255) ** 2.2 @ [0.2126, 0.7152, 0.0722]


def test_covers_are_small_square_jpegs_that_differ_by_seed():
    covers = {cover("Quiet Piano", BLUE, str(seed)) for seed in range(24)}
    assert len(covers) == 24
    for jpeg in covers:
        image = Image.open(BytesIO(jpeg))
        assert (image.format, image.size) == ("JPEG", (640, 640))
        assert len(jpeg) < 150_000


def test_a_cover_is_the_same_each_time():
    assert cover("Jazz", BLUE, "seed") == cover("Jazz", BLUE, "seed")


@pytest.mark.parametrize("name", ["Jazz", "Rock en Español", "Джаз", "W" * 100, "many words " * 9])
def test_the_name_is_written_within_the_margins(name):
    columns = np.flatnonzero(lettering(name).any(axis=0))
    assert 30 < columns[0] < columns[-1] < 610


@pytest.mark.parametrize("name", ["夜のジャズ", "Jazz 🎷"])
def test_a_name_that_the_font_cannot_write_is_left_off(name):
    assert cover(name, BLUE, "seed") == cover("", BLUE, "seed")


def test_forty_colours_are_far_apart():
    colours = [np.array(ImageColor.getrgb(playlist_colour(index))) for index in range(40)]
    assert min(np.linalg.norm(a - b) for a, b in combinations(colours, 2)) > 30


def test_colours_go_on_and_show_on_light_and_dark_pages():
    colours = {playlist_colour(index) for index in range(120)}
    assert len(colours) == 120
    assert all(0.05 < luminance(colour) < 0.55 for colour in colours)
