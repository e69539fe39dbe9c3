"""What can be said of a song in a word or two: its genres, artists, era and sound."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain, zip_longest

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from analysis.arrays import Mask, Rows
from analysis.genres import implied_genres, spoken_tag
from analysis.wording import listed, plain

# "Most of the songs" is more than this share of them.
MOST = 0.5
# Each word's range of each feature. The ranges are absolute, so that "Quiet" means quiet and not
# just the least loud corner of a metal library.
MOODS: dict[str, dict[str, tuple[float, float]]] = {
    "Quiet": {"energy": (0, 0.3)},
    "Mellow": {"energy": (0, 0.52)},
    "Laid-Back": {"energy": (0.3, 0.65), "danceability": (0.55, 1)},
    "Energetic": {"energy": (0.68, 1)},
    "Intense": {"energy": (0.85, 1), "valence": (0, 0.6)},
    "Upbeat": {"energy": (0.6, 1), "valence": (0.5, 1)},
    "Feel-Good": {"valence": (0.65, 1)},
    "Moody": {"valence": (0, 0.42)},
    "Dark": {"valence": (0, 0.3), "energy": (0.5, 1)},
    "Melancholy": {"valence": (0, 0.35), "energy": (0, 0.5)},
    "Groovy": {"danceability": (0.7, 1)},
    "Acoustic": {"acousticness": (0.6, 1)},
    # Screamed vocals are measured as instrumental, hence the cap on energy.
    "Instrumental": {"instrumentalness": (0.6, 1), "energy": (0, 0.88)},
}
# Catalogues write 1899 or 1900 for a date that they do not know.
EARLIEST_YEAR = 1901
MODERN, MODERN_SINCE = "Modern", 2010
OLDIES, OLDIES_BEFORE = "Oldies", 1990


@dataclass(frozen=True)
class Trait:
    """A word, the songs that it holds for, and the songs for which that can be told."""

    word: str
    holds: Mask
    known: Mask

    def share(self, rows: Rows) -> float:
        """How much of `rows` the word is true of.

        A song that cannot be judged counts for as much as the proven share, so that a few gaps
        cost little, and three tagged songs cannot speak for thirty.
        """
        size = max(len(rows), 1)
        proven = np.count_nonzero(self.holds[rows]) / size
        return float(proven * (2 - np.count_nonzero(self.known[rows]) / size))

    def overlap(self, rows: Rows) -> float:
        """From 0 to 1, which means that the word holds for `rows` and for nothing else."""
        return float(2 * self.holds[rows].sum() / (self.holds.sum() + len(rows)))


def any_of(traits: Sequence[Trait]) -> Trait:
    """Traits of one kind as one: "Funk & Soul"."""
    words = [trait.word for trait in traits]
    word = listed(words, "and" if "&" in "".join(words) else "&")
    return Trait(word, np.any([trait.holds for trait in traits], axis=0), traits[0].known)


class Words:
    """An index of a column in which each song has any number of words."""

    def __init__(self, of_song: Sequence[tuple[str, ...]]) -> None:
        self.of_song = of_song
        self.known = np.array([bool(words) for words in of_song], dtype=bool)
        self._rows: dict[str, list[int]] = defaultdict(list)
        for row, words in enumerate(of_song):
            for word in words:
                self._rows[word].append(row)
        self._traits: dict[str, Trait] = {}

    def trait(self, word: str) -> Trait:
        if word not in self._traits:
            holds = np.zeros(len(self.known), dtype=bool)
            holds[self._rows[word]] = True
            self._traits[word] = Trait(word, holds, self.known)
        return self._traits[word]

    def commonest(self, rows: Rows, count: int) -> list[Trait]:
        words = Counter(chain.from_iterable(self.of_song[row] for row in rows.tolist()))
        return [self.trait(word) for word, _ in words.most_common(count)]


def genre_words(songs: pd.DataFrame) -> Words:
    tag_lists = songs["genres"].tolist()
    spoken = {tag: spoken_tag(plain(tag)) for tag in set(chain.from_iterable(tag_lists))}
    vocabulary = set(spoken.values())
    implied = {tag: implied_genres(word, vocabulary) for tag, word in spoken.items()}
    # Songs by one artist mostly share their tags, so each list is expanded once.
    expanded = {
        tags: _distinct(genre for tag in tags for genre in implied[tag]) for tags in set(tag_lists)
    }
    return Words([expanded[tags] for tags in tag_lists])


def artist_words(songs: pd.DataFrame) -> Words:
    credits = songs["artists"].tolist()
    written = {artists: _distinct(map(plain, artists)) for artists in set(credits)}
    return Words([written[artists] for artists in credits])


def language_words(songs: pd.DataFrame, languages: Sequence[str]) -> Words:
    """An instrumental is in no language, whatever its title."""
    wordless = songs["instrumentalness"] >= MOODS["Instrumental"]["instrumentalness"][0]
    spoken = zip_longest(languages, wordless.tolist(), fillvalue="")
    return Words([(name,) if name and not silent else () for name, silent in spoken])


def mood_traits(songs: pd.DataFrame) -> list[Trait]:
    traits = []
    for word, ranges in MOODS.items():
        values = np.array([songs[feature].to_numpy(float) for feature in ranges])
        low, high = np.array(list(ranges.values())).T[..., None]
        holds = ((low <= values) & (values <= high)).all(axis=0)
        traits.append(Trait(word, holds, ~np.isnan(values).any(axis=0)))
    return traits


def release_years(songs: pd.DataFrame) -> NDArray[np.float64]:
    years = songs["year"].to_numpy(float)
    return np.where(years >= EARLIEST_YEAR, years, np.nan)


def main_years(years: NDArray[np.float64]) -> tuple[int, int] | None:
    """The span of the years without the odd early or late song, if it covers most of them."""
    if np.isnan(years).all():
        return None
    first, last = np.nanpercentile(years, [10, 90], method="nearest")
    return (int(first), int(last)) if np.mean((first <= years) & (years <= last)) > MOST else None


def era_traits(years: NDArray[np.float64]) -> list[Trait]:
    """Each decade, its halves, each two decades running, the old days and the present age."""
    known = ~np.isnan(years)
    spans = {OLDIES: (0, OLDIES_BEFORE), MODERN: (MODERN_SINCE, math.inf)}
    for start in np.unique(years[known] // 10 * 10).astype(int).tolist():
        spans[_decade(start)] = (start, start + 10)
        spans[f"Early {_decade(start)}"] = (start, start + 5)
        spans[f"Late {_decade(start)}"] = (start + 5, start + 10)
        if start + 10 < MODERN_SINCE:
            spans[f"{_decade(start)} & {_decade(start + 10)}"] = (start, start + 20)
    return [
        Trait(word, (start <= years) & (years < end), known) for word, (start, end) in spans.items()
    ]


def _decade(start: int) -> str:
    return f"{start % 100}s" if 1930 <= start < 2000 else f"{start}s"


def _distinct(words: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, words)))
