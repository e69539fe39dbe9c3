"""How much each song is like a few given songs."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from pandas import DataFrame

from analysis.arrays import Points, Rows, unit_rows
from analysis.finding.clues import Fit, standard
from analysis.finding.sharing import Sharing
from analysis.finding.styles import in_turns
from analysis.songwards import Titled
from analysis.vectors import WEIGHTS, Vectors

# All these weights are on the scale of the cosine between two songs.
ARTIST, ALBUM = 0.08, 0.12  # for sharing one with any seed; artists are in the vectors already
LABEL, PLAYLIST = 0.55, 0.8  # these may hold anything, so they count as far as the seeds agree
UNFILED = 0.17  # seeds that are in no playlist are a taste that the playlists have not covered
CROWD = 0.3  # a song in a crowded genre is near to much, so its nearness says less
# Of log odds that are steep only if the seeds agree: on their era, their length, and whether
# the person keeps whole albums of such music or single songs.
MEASURES = np.array([0.04, 0.02, 0.03])
CROWD_SAMPLE = 300
RIDGE = 0.01  # a direction with less of the variance than this is mostly noise
MOST_SEEDS = 100  # of a long playlist; more would take longer and change little


class Likeness:
    def __init__(self, songs: DataFrame, vectors: Vectors, playlists: Sequence[Titled]) -> None:
        names = [name for name in WEIGHTS if name in vectors.blocks]
        joined = np.hstack([WEIGHTS[name] * vectors.blocks[name].astype("f") for name in names])
        self.points = unit_rows(joined - joined.mean(axis=0))
        sample = self.points[spread(len(songs), CROWD_SAMPLE)]
        self._crowd = np.log(np.exp(3 * (self.points @ sample.T)).mean(axis=1))
        homes: list[list[int]] = [[] for _ in range(len(songs))]
        for index, playlist in enumerate(playlists):
            for row in playlist.rows:
                homes[row].append(index)
        self.filed = np.array([bool(each) for each in homes])
        albums = zip(songs.album.tolist(), songs.artists.tolist(), strict=True)
        self._artists = Sharing(songs.artists.tolist())
        self._albums = Sharing([(album, by[:1])] if album else [] for album, by in albums)
        self._labels = Sharing([label] if label else [] for label in songs.label.tolist())
        self._playlists = Sharing(homes)
        album_sizes = songs.album.map(songs.album.value_counts()).where(songs.album != "", 1)
        measures = songs.year.rank(), vectors.blocks["length"], np.log(album_sizes.to_numpy(float))
        self._measures = standard(np.column_stack(measures))

    def to(self, seeds: Sequence[int]) -> Fit:
        """1 for the likest song and 0 for a middling one, with each style of seed in its turn."""
        rows = np.array(seeds)[spread(len(seeds), MOST_SEEDS)]
        cosines = self.points @ self.points[rows].T
        scores = np.log(np.exp(cosines).mean(axis=1)) - CROWD * self._crowd
        scores = in_turns(scores + self._in_common(rows) + self._odds(rows), cosines, rows)
        middle = np.median(scores)
        best = np.delete(scores, rows).max(initial=middle)
        return np.asarray(((scores - middle) / max(best - middle, 0.1)).clip(max=1))

    def to_any(self, rows: Sequence[int]) -> Points:
        """From 0 to 1, and high only for songs that are very like one of these."""
        some = np.array(rows)[spread(len(rows), MOST_SEEDS)]
        return np.asarray((self.points @ self.points[some].T).max(axis=1).clip(0) ** 2)

    def smoothed(self, values: Fit) -> Fit:
        """What a ridge regression expects of each song, given the values of songs like it."""
        pulls = (values - values.mean()).astype("f") @ self.points
        return np.asarray(values.mean() + self.points @ (self._ridge @ pulls))

    @cached_property
    def _ridge(self) -> Points:
        count, width = self.points.shape
        spreads = self.points.T @ self.points + RIDGE * count * np.eye(width)
        return np.linalg.inv(spreads).astype(np.float32)

    def best_companion(self, song: int, rows: Rows) -> int:
        """Of `rows`, the one nearest to the song by playlists. Likeness settles the many ties."""
        company = self._playlists.with_all(np.array([song]))[rows]
        tied = rows[company == company.max()]
        return int(tied[(self.points[tied] @ self.points[song]).argmax()])

    def _in_common(self, rows: Rows) -> Fit:
        return np.asarray(
            ARTIST * self._artists.with_any(rows)
            + ALBUM * self._albums.with_any(rows)
            + LABEL * self._labels.agreement(rows) * self._labels.with_all(rows)
            + PLAYLIST * self._playlists.agreement(rows) * self._playlists.with_all(rows)
            - UNFILED * (1 - self.filed[rows].mean()) * self.filed
        )

    def _odds(self, rows: Rows) -> Fit:
        # Student's t around the seeds against one around the library, whose spread is the prior.
        own = self._measures[rows]
        variance = own.var(axis=0) + 1.4 / len(own)
        near = np.log1p((self._measures - own.mean(axis=0)) ** 2 / variance / 6)
        return np.asarray(3.5 * (np.log1p(self._measures**2 / 6) - near) @ MEASURES)


def spread(count: int, most: int) -> Rows:
    """At most `most` of the numbers below `count`, evenly apart."""
    return np.linspace(0, count - 1, min(count, most)).round().astype(int)
