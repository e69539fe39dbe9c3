"""What was learned about a person's playlists, and the advice that follows from it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from analysis.arrays import Mask, Points, Rows

Playlists = Sequence[Sequence[int]]
Rejections = Sequence[tuple[int, int]]

HOMES = 3
FILE_FROM = 0.82  # what is filed lies above this, so on average nine in ten are right
ASK_FROM = 0.15  # below this, a suggestion wastes more time than it saves
FEWEST_TO_JUDGE = 5  # songs that a playlist needs before anything is said of how well it is known
OUT_OF_PLACE = 0.2  # of the chance that the playlist's typical song has


@dataclass(frozen=True)
class Homes:
    playlists: Rows  # a row per song, best first; -1 where there is none to offer
    confidence: Points  # of the same shape; 0 where there is none
    action: NDArray[np.str_]  # by song: "file", "ask" or "leave"


@dataclass(frozen=True)
class Filing:
    """Every field has a row per song and a column per playlist."""

    chances: Points  # for a song that taught, as if it had not
    members: Mask
    rejected: Mask
    founded: Mask  # where there is evidence enough to file without asking

    @classmethod
    def from_chances(
        cls, chances: ArrayLike, playlists: Playlists, rejected: Rejections = ()
    ) -> Self:
        """For another method's probabilities. They are untested, so nothing is filed unasked."""
        table = np.nan_to_num(np.asarray(chances, np.float32))
        members, refused = membership(len(table), playlists, rejected)
        return cls(table, members, refused, np.zeros_like(members))

    def homes(self, rows: Sequence[int] | Rows) -> Homes:
        """A playlist is not offered if it is empty, has the song, or was refused for it."""
        rows = np.asarray(rows, int)
        offered = self._offered(rows)
        best = np.argsort(-offered, axis=1, kind="stable")[:, :HOMES]
        confidence = np.take_along_axis(offered, best, axis=1)
        founded = np.take_along_axis(self.founded[rows], best[:, :1], axis=1).any(axis=1)
        first = confidence.max(axis=1, initial=0)
        action = np.select(
            [founded & (first >= FILE_FROM), first >= ASK_FROM], ["file", "ask"], "leave"
        )
        return Homes(np.where(confidence < 0, -1, best), confidence.clip(0), action)

    @cached_property
    def predictability(self) -> list[float | None]:
        """By playlist, the share of its songs for which it beats every playlist that lacks them.

        None for a small playlist, and for one that has no rival.
        """
        rivals = np.where(self.members | (self._sizes == 0), -1, self.chances)
        rival = rivals.max(axis=1, initial=-1, keepdims=True)
        wins = (self.members & (self.chances > rival)).sum(axis=0)
        contested = (self.members & (rival >= 0)).any(axis=0)
        judged = contested & (self._sizes >= FEWEST_TO_JUDGE)
        shares = (wins / self._sizes.clip(1)).tolist()
        return [share if known else None for share, known in zip(shares, judged, strict=True)]

    def out_of_place(self, index: int) -> Rows:
        """The members that are far less likely there than the rest, the least likely first."""
        rows = np.flatnonzero(self.members[:, index])
        if len(rows) < FEWEST_TO_JUDGE:
            return rows[:0]
        chances = self.chances[rows, index]
        odd = chances < OUT_OF_PLACE * np.median(chances)
        return np.asarray(rows[odd][np.argsort(chances[odd], kind="stable")])

    def would_fit(self, index: int, candidates: Sequence[int] | Rows) -> Rows:
        """The candidates that are worth suggesting for this playlist, best first."""
        rows = np.asarray(candidates, int)
        chances = self._offered(rows)[:, index]
        likely = chances >= ASK_FROM
        return rows[likely][np.argsort(-chances[likely], kind="stable")]

    @cached_property
    def _sizes(self) -> Rows:
        return np.asarray(self.members.sum(axis=0))

    def _offered(self, rows: Rows) -> Points:
        closed = self.members[rows] | self.rejected[rows] | (self._sizes == 0)
        return np.where(closed, -1, self.chances[rows])


def in_any(table: Mask) -> Mask:
    """By song: whether it is marked for any playlist."""
    return np.asarray(table.any(axis=1))


def membership(songs: int, playlists: Playlists, rejected: Rejections) -> tuple[Mask, Mask]:
    """Members and rejections as tables. A song that is in the playlist after all is a member."""
    members, refused = np.zeros((2, songs, len(playlists)), bool)
    for index, rows in enumerate(playlists):
        members[np.asarray(rows, int), index] = True
    refused[*np.array(rejected, int).reshape(-1, 2).T] = True
    return members, refused & ~members
