"""How much each song is like a few given songs."""

from collections.abc import Hashable, Iterable, Sequence

import numpy as np
from pandas import DataFrame
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.sparse import csr_array

from analysis.arrays import Labels, Points, Rows, unit_rows
from analysis.songwards import Titled
from analysis.vectors import WEIGHTS, Vectors

# What having the same one adds to the cosine between two songs. Artists are in the vectors already.
CREDITS = {"artist": 0.1, "album": 0.3}
# A label or a playlist may hold anything, so these count as far as the seeds agree on them.
HOMES = {"label": 0.6, "playlist": 0.4}
LONE_AGREEMENT = 0.5  # one seed cannot show whether they matter
ERA = 0.07  # of the log odds of a song's year, which are steep only if the seeds are of one time
CROWD = 0.3  # a song in a crowded genre is near to much, so its nearness says less
CROWD_SAMPLE = 300
MOST_SEEDS = 100  # of a long playlist; more would take longer and change little
# Seeds are of different styles below this mean cosine. Two songs drawn at random are at 0.
STRANGERS = 0.1
LEAST_SHARE = 0.75  # a style with 2 seeds in 5 gets at least this much of 2 songs in 5
OF_THE_STYLE = 0.3  # the cosine to a seed from which a song may take one of its style's turns


class Likeness:
    def __init__(self, songs: DataFrame, vectors: Vectors, playlists: Sequence[Titled]) -> None:
        names = [name for name in WEIGHTS if name in vectors.blocks]
        joined = np.hstack([WEIGHTS[name] * vectors.blocks[name].astype("f") for name in names])
        self.points = unit_rows(joined - joined.mean(axis=0))
        sample = self.points[_spread(len(songs), CROWD_SAMPLE)]
        self._crowd = np.log(np.exp(3 * self.points @ sample.T).mean(axis=1))
        self._era = (songs.year.rank(pct=True).fillna(0.5).to_numpy() - 0.5) * 12**0.5
        homes: list[list[int]] = [[] for _ in range(len(songs))]
        for index, playlist in enumerate(playlists):
            for row in playlist.rows:
                homes[row].append(index)
        albums = zip(songs.album, songs.artists, strict=True)
        self._shared = {
            "artist": _rarity_table(songs.artists),
            "album": _rarity_table([(album, by[:1])] if album else [] for album, by in albums),
            "label": _rarity_table([label] if label else [] for label in songs.label),
            "playlist": _rarity_table(homes),
        }

    def to(self, seeds: Sequence[int]) -> Points:
        """1 for the likest song and 0 for a middling one, with each style of seed in its turn."""
        rows = np.array(seeds)[_spread(len(seeds), MOST_SEEDS)]
        cosines = self.points @ self.points[rows].T
        pull = np.exp(cosines + self._in_common(rows))
        scores = self._scores(pull, rows)
        styles = _styles(cosines[rows])
        scores[rows] = scores.max()
        if styles.any():
            turns = np.argsort(np.argsort(-scores, kind="stable")) - float(len(rows))
            nearest = np.where(cosines.max(axis=1) >= OF_THE_STYLE, cosines.argmax(axis=1), -1)
            nearest[rows] = -1
            for style in range(styles.max() + 1):
                own = np.flatnonzero(styles == style)
                songs = np.flatnonzero(np.isin(nearest, own))
                fit = self._scores(pull[:, own], rows[own]) + scores
                songs = songs[np.argsort(-fit[songs], kind="stable")]
                due = (np.arange(len(songs)) + 0.5) / (LEAST_SHARE * len(own) / len(rows))
                turns[songs] = np.minimum(turns[songs], due)
            # The same scores in the new order, so that they can still be weighed against words.
            scores[np.lexsort((-scores, turns))] = np.sort(scores)[::-1]
        middle = np.median(scores)
        best = np.delete(scores, rows).max(initial=middle)
        return np.asarray(((scores - middle) / max(best - middle, 0.1)).clip(max=1), np.float32)

    def to_any(self, rows: Sequence[int]) -> Points:
        """From 0 to 1, and high only for songs that are very like one of these."""
        some = np.array(rows)[_spread(len(rows), MOST_SEEDS)]
        return np.asarray((self.points @ self.points[some].T).max(axis=1).clip(0) ** 2)

    def best_companion(self, song: int, rows: Rows) -> int:
        """Of `rows`, the one nearest to the song by playlists. Likeness settles the many ties."""
        company = self.sharing("playlist", [song])[rows, 0]
        tied = rows[company == company.max()]
        return int(tied[(self.points[tied] @ self.points[song]).argmax()])

    def sharing(self, what: str, rows: Sequence[int] | Rows) -> Points:
        """The cosine of each song with each of these, by artist, album, label or playlist."""
        table = self._shared[what]
        return np.asarray((table @ table[rows].T).toarray())

    def _in_common(self, rows: Rows) -> Points:
        total = np.zeros((len(self.points), len(rows)), np.float32)
        for what, weight in (CREDITS | HOMES).items():
            shared = self.sharing(what, rows)
            if what in HOMES:
                pairs = shared[rows][np.triu_indices(len(rows), 1)]
                weight *= pairs.mean() ** 0.5 if pairs.size else LONE_AGREEMENT
            total += weight * shared
        return total

    def _scores(self, pull: Points, rows: Rows) -> Points:
        # Student's t, with the library's own spread as a prior worth two songs.
        era = self._era[rows]
        spread = (era.var() * len(era) + 1.4) / len(era)
        odds = 3.5 * (
            np.log1p(self._era**2 / 6) - np.log1p((self._era - era.mean()) ** 2 / spread / 6)
        )
        return np.asarray(np.log(pull.mean(axis=1)) - CROWD * self._crowd + ERA * odds)


def _styles(cosines: Points) -> Labels:
    if len(cosines) < 2:
        return np.zeros(1, int)
    distances = (1 - cosines[np.triu_indices(len(cosines), 1)]).clip(0)
    return np.asarray(fcluster(linkage(distances, "average"), 1 - STRANGERS, "distance") - 1)


def _spread(count: int, most: int) -> Rows:
    return np.linspace(0, count - 1, min(count, most)).round().astype(int)


def _rarity_table(of_song: Iterable[Iterable[Hashable]]) -> csr_array:
    """A unit row per song and a column per thing that songs have, the rare ones counting most."""
    numbers: dict[Hashable, int] = {}
    lists = [sorted({numbers.setdefault(one, len(numbers)) for one in each}) for each in of_song]
    columns = np.array([column for each in lists for column in each], int)
    rows = np.repeat(np.arange(len(lists)), [len(each) for each in lists])
    rarity = 1 + np.log(len(lists) / np.bincount(columns)[columns])
    weights = (rarity / np.bincount(rows, rarity**2)[rows] ** 0.5).astype(np.float32)
    return csr_array((weights, (rows, columns)), shape=(len(lists), len(numbers)))
