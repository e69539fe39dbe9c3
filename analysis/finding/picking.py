"""Takes songs from a ranking until the playlist is full."""

from collections import Counter
from collections.abc import Iterable
from itertools import chain

import numpy as np
from pandas import DataFrame

from analysis.arrays import Mask
from analysis.finding.clues import Fit
from analysis.finding.request import Found, Request
from analysis.songs import lead_artists

USUAL_MINUTES = 3.5  # of a song whose length is unknown
# At full adventure, on the scale where the likest song is at 1 and a middling one at 0:
FAMILIAR = 0.35  # what a song loses for each doubling of its artist's songs ahead of it
CHANCE = 0.15  # the spread of each song's luck


class Picker:
    def __init__(self, songs: DataFrame) -> None:
        self._artists = lead_artists(songs)
        self._minutes = (songs.duration_ms / 60_000).where(lambda m: m > 0, USUAL_MINUTES).tolist()
        self._luck = np.random.default_rng(0).normal(0, CHANCE, len(songs))

    def adventurous(self, scores: Fit, kept: list[int], adventure: float) -> Fit:
        """Favours artists not yet heard, and songs that are near but not the nearest."""
        if not adventure:
            return scores
        order = np.lexsort((-scores, self._artists))
        artists = self._artists[order]
        ahead = np.empty(len(scores))
        ahead[order] = np.arange(len(scores)) - np.searchsorted(artists, artists)
        ahead += 2 * np.isin(self._artists, self._artists[kept])
        return np.asarray(scores + adventure * (self._luck - FAMILIAR * np.log2(1 + ahead)))

    def allowed(self, request: Request, kept: list[int]) -> Mask:
        allowed = np.full(len(self._artists), request.among is None)
        allowed[request.among or []] = True
        allowed[kept + request.less] = False
        return allowed

    def fill(self, request: Request, kept: list[int], ranked: Iterable[int]) -> list[int]:
        """The kept songs count towards the cap per artist, but it never removes one."""
        rows: list[int] = []
        minutes, taken = 0.0, Counter[int]()
        for place, row in enumerate(chain(kept, ranked)):
            artist = int(self._artists[row])
            if request.per_artist and taken[artist] >= request.per_artist and place >= len(kept):
                continue
            # A last song is taken if that ends nearer to the time asked for.
            if request.minutes and rows and minutes + self._minutes[row] / 2 > request.minutes:
                break
            rows.append(row)
            minutes += self._minutes[row]
            taken[artist] += 1
            if not request.minutes and len(rows) == request.size:
                break
        return rows


def first_of(songs: DataFrame, request: Request) -> Found:
    """With nothing to resemble, the order of `request.among` decides."""
    less = set(request.less)
    ranked = (row for row in request.among or () if row not in less)
    return Found(Picker(songs).fill(request, [], ranked), [], True, [])
