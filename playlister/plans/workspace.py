"""Songs with their vectors: all that is needed to group, file or find them, and no database."""

import json
import zlib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, cast

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from analysis.arrays import Labels, Points, Rows
from analysis.fit import NEIGHBOURS, Fit, assess
from analysis.lyrics import Lyrics
from analysis.neighbours import neighbours
from analysis.profile import Profiler
from analysis.text import Embed
from analysis.vectors import Vectors, build_vectors
from playlister.library.lookups import Facts, filled_in
from playlister.library.recordings import Held, sort_out
from playlister.library.table import song_columns, song_table
from playlister.plans.layout import Layout, Proposed
from playlister.sources.records import fold


@dataclass(frozen=True)
class Inputs:
    columns: dict[str, list[object]]
    company: list[list[int]]  # the rows of each of the person's own playlists
    set_aside: dict[str, list[int]]
    copies: list[list[int]] = field(default_factory=list)  # a second copy's id, and the row for it

    @classmethod
    def gather(cls, songs: Iterable[Held], facts: Facts, company: list[list[int]]) -> "Inputs":
        """`company` holds the song ids of each of the person's own playlists."""
        filled = (song._replace(track=filled_in(song.track, facts)) for song in songs)
        kept, aside, first_of = sort_out(filled)
        row_of = {song.id: row for row, song in enumerate(kept)}
        copies = {copy: row_of[first] for copy, first in first_of.items()}
        row_of |= copies
        rows = (sorted({row_of[song] for song in ids if song in row_of}) for ids in company)
        return cls(
            song_columns(kept), sorted(filter(None, rows)), aside, [*map(list, copies.items())]
        )

    def by_row(self, lyrics: Mapping[int, Lyrics]) -> list[Lyrics | None]:
        """From lyrics by song id. A second copy's serve for its recording."""
        lent = {row: lyrics[song] for song, row in self.copies if song in lyrics}
        ids = cast(list[int], self.columns["id"])
        return [lyrics.get(song) or lent.get(row) for row, song in enumerate(ids)]

    def to_bytes(self) -> bytes:
        return zlib.compress(json.dumps(vars(self)).encode(), level=1)

    @classmethod
    def from_bytes(cls, data: bytes) -> "Inputs":
        return cls(**json.loads(zlib.decompress(data)))


@dataclass
class Workspace:
    inputs: Inputs
    songs: pd.DataFrame
    vectors: Vectors
    _points: dict[str, Points] = field(default_factory=dict)
    _columns: dict[str, NDArray[Any]] = field(default_factory=dict)
    _near: tuple[tuple[str, bytes], Rows] | None = None

    @classmethod
    def build(
        cls, inputs: Inputs, embed: Embed | None, lyrics: Mapping[int, Lyrics] | None = None
    ) -> "Workspace":
        songs, by_row = song_table(inputs.columns), inputs.by_row(lyrics) if lyrics else []
        return cls(inputs, songs, build_vectors(songs, embed, inputs.company, by_row))

    @classmethod
    def from_bytes(cls, inputs: bytes, vectors: bytes) -> "Workspace":
        read = Inputs.from_bytes(inputs)
        return cls(read, song_table(read.columns), Vectors.from_bytes(vectors))

    @cached_property
    def row_of(self) -> dict[int, int]:
        return {song_id: row for row, song_id in enumerate(self.songs["id"].tolist())}

    @cached_property
    def recording_of(self) -> dict[int, int]:
        """Like `row_of`, but a second copy has the row of its recording."""
        return self.row_of | {song: row for song, row in self.inputs.copies}  # noqa: C416 (for mypy)

    @cached_property
    def searchable(self) -> dict[int, str]:
        rows = self.songs[["id", "title", "album", "artists", "genres"]].itertuples(index=False)
        return {
            song: fold(" ".join([title, album, *artists, *genres]))
            for song, title, album, artists, genres in rows
        }

    @cached_property
    def profiler(self) -> Profiler:
        return Profiler(self.songs, self.vectors.languages)

    @property
    def coverage(self) -> dict[str, int]:
        counts = {signal: int(known.sum()) for signal, known in self.vectors.known.items()}
        return counts | {"songs": len(self.songs)}

    def points(self, lean: str) -> Points:
        if lean not in self._points:
            self._points[lean] = self.vectors.points(lean)
        return self._points[lean]

    def keep_points(self, points: Points) -> None:
        """The points without a lean, as a worker has worked them out."""
        self._points[""] = points

    def near(self, lean: str, rows: Rows) -> Rows:
        """These songs' neighbours among themselves. Kept, as most edits place the same songs."""
        kept, asked = self._near, (lean, rows.tobytes())
        if not kept or kept[0] != asked:
            kept = self._near = asked, neighbours(self.points(lean)[rows], NEIGHBOURS)
        return kept[1]

    def fit(self, lean: str, labels: Labels) -> Fit:
        return assess(self.points(lean), labels, self.near(lean, np.flatnonzero(labels >= 0)))

    def warm_up(self, layout: Layout) -> None:
        """Work out what every edit of this layout needs."""
        self.fit(layout.options.lean, self.labels(layout.shown))
        _ = self.profiler

    def column(self, name: str) -> NDArray[Any]:
        """As an array, since slicing the table for each playlist would dominate an edit."""
        if name not in self._columns:
            self._columns[name] = self.songs[name].to_numpy()
        return self._columns[name]

    def rows(self, song_ids: Iterable[int]) -> Rows:
        return np.array([self.row_of[song] for song in song_ids if song in self.row_of], int)

    def recordings(self, song_ids: Iterable[int]) -> list[int]:
        """The rows of these songs' recordings, each once."""
        known = self.recording_of
        return list(dict.fromkeys(known[song] for song in song_ids if song in known))

    def ids(self, rows: Rows | list[int]) -> list[int]:
        return list(self.column("id")[rows].tolist())

    def labels(self, playlists: Sequence[Proposed]) -> Labels:
        """For each row, its playlist's place in `playlists`, or -1."""
        labels = np.full(len(self.songs), -1)
        for label, playlist in enumerate(playlists):
            labels[self.rows(playlist.songs)] = label
        return labels
