"""The abstract patterns on covers. The name hides their lowest third."""

import math
from collections.abc import Sequence
from itertools import product
from random import Random

from PIL.ImageDraw import ImageDraw

from analysis.colours import Rgb

# Tones run from dark to light, and the last one is an accent.
Tones = Sequence[Rgb]


def tiles(draw: ImageDraw, side: int, tones: Tones, random: Random) -> None:
    size = side / 3
    grounds: dict[tuple[int, int], Rgb] = {}
    for column, row in product(range(3), repeat=2):
        beside = (grounds.get((column - 1, row)), grounds.get((column, row - 1)))
        ground, figure = random.sample([tone for tone in tones if tone not in beside], 2)
        grounds[column, row] = ground
        left, top = column * size, row * size
        draw.rectangle((left, top, left + size, top + size), ground)
        corner = random.randrange(5)
        if corner == 4:
            draw.circle((left + size / 2, top + size / 2), size * 0.36, figure)
        else:
            x, y = left + size * (corner in (1, 2)), top + size * (corner in (2, 3))
            box = (x - size, y - size, x + size, y + size)
            draw.pieslice(box, corner * 90, corner * 90 + 90, figure)


def rings(draw: ImageDraw, side: int, tones: Tones, random: Random) -> None:
    x, y = side * random.uniform(0.2, 0.8), side * random.uniform(0.22, 0.45)
    drift_x, drift_y = (side * random.uniform(-0.045, 0.045) for _ in range(2))
    gap = side * random.uniform(0.1, 0.135)
    for ring, tone in enumerate(tones):
        outward = len(tones) - 1 - ring
        draw.circle((x + drift_x * outward, y + drift_y * outward), gap * (outward + 0.9), tone)


def hills(draw: ImageDraw, side: int, tones: Tones, random: Random) -> None:
    *slopes, sky, sun = tones
    draw.rectangle((0, 0, side, side), sky)
    draw.circle((side * random.uniform(0.2, 0.8), side * 0.21), side * 0.135, sun)
    for layer, tone in enumerate(reversed(slopes)):
        level, swell = 0.29 + 0.1 * layer, random.uniform(0.03, 0.06)
        pace, phase = random.uniform(4, 8) / side, random.uniform(0, math.tau)
        crest = [
            (x, side * (level + swell * math.sin(x * pace + phase))) for x in range(0, side + 8, 8)
        ]
        draw.polygon([*crest, (side, side), (0, side)], tone)


def waveform(draw: ImageDraw, side: int, tones: Tones, random: Random) -> None:
    count = random.choice((7, 9, 11))
    step, middle = side * 0.9 / count, side / 3
    accented = random.randrange(1, count - 1)
    for bar in range(count):
        swell = math.sin(math.pi * (bar + 0.5) / count) * random.uniform(0.35, 1)
        x, reach, radius = side * 0.05 + step * (bar + 0.5), side * 0.22 * swell, step * 0.35
        tone = tones[-1] if bar == accented else random.choice(tones[2:-1])
        box = (x - radius, middle - reach - radius, x + radius, middle + reach + radius)
        draw.rounded_rectangle(box, radius - 1, tone)


def rays(draw: ImageDraw, side: int, tones: Tones, random: Random) -> None:
    x, y = side * random.uniform(0.2, 0.8), side * random.uniform(0.25, 0.45)
    *beams, sun = tones
    there_and_back = [*beams, *beams[-2:0:-1]] * random.choice((1, 2))
    start, angle = random.uniform(0, 360), 360 / len(there_and_back)
    box = (x - side * 1.2, y - side * 1.2, x + side * 1.2, y + side * 1.2)
    for beam, tone in enumerate(there_and_back):
        draw.pieslice(box, start + beam * angle, start + (beam + 1) * angle, tone)
    draw.circle((x, y), side * 0.15, sun)
    draw.circle((x, y), side * 0.025, beams[0])


def dots(draw: ImageDraw, side: int, tones: Tones, random: Random) -> None:
    count = random.choice((6, 9))
    step = side / count
    peak = (random.randrange(1, count - 1), random.randrange(1, count * 2 // 3 - 1))
    fading = random.uniform(1.5, 2.4) / count
    for cell in product(range(count), repeat=2):
        nearness = math.exp(-fading * math.dist(cell, peak))
        tone = tones[-1] if cell == peak else tones[1 + int(nearness * (len(tones) - 1.5))]
        draw.circle(((cell[0] + 0.5) * step, (cell[1] + 0.5) * step), step * nearness / 2, tone)


MOTIFS = (tiles, rings, hills, waveform, rays, dots)
