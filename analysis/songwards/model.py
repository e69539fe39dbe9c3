"""Songwards for one library: it answers questions, and needs only NumPy and SciPy for that."""

from collections.abc import Sequence
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit

from analysis.arrays import Points
from analysis.songwards.describer import Describer, Songs, Vocabulary
from analysis.songwards.network import Network
from analysis.songwards.packing import pack, unpack
from analysis.songwards.titles import split_words, word_key

SAMPLE = 64  # songs, enough to see which words suit most of the library
# A rare word that fits reaches higher odds than a common one, on less evidence.
FAMILIARITY = 0.7


class Songwards:
    """A word may be spelt in any case, or be a phrase that it has learnt, such as "Hip-Hop".

    A probability is that of a real pair against a word drawn by frequency, so 0.5 says nothing.
    """

    def __init__(self, song_count: int, describers: Sequence[Describer] = ()) -> None:
        self._song_count = song_count
        self._describers = describers
        self._places = [each.vocabulary.places() for each in describers]
        keys = dict.fromkeys(key for places in self._places for key in places)
        self._numbers = {key: number for number, key in enumerate(keys)}
        # Each describer's words, as numbers in the joint vocabulary.
        self._columns = [np.array([self._numbers[key] for key in each]) for each in self._places]
        self._words = np.empty(len(keys), object)
        self._whole = np.ones(len(keys), bool)
        for describer, columns in zip(describers[::-1], self._columns[::-1], strict=True):
            self._words[columns] = describer.vocabulary.words.tolist()
            self._whole[columns] &= describer.vocabulary.whole

    def knows(self, word: str) -> bool:
        return word_key(word) in self._numbers

    def chances(self, word: str) -> Points:
        """For every song, the probability that the word describes it; 0.5 if it is unknown."""
        key = word_key(word)
        odds = [
            describer.odds_of_word(places[key])
            for describer, places in zip(self._describers, self._places, strict=True)
            if key in places
        ]
        mean = np.mean(odds, axis=0) if odds else np.zeros(self._song_count)
        return np.asarray(expit(mean), np.float32)

    def songs_for(self, word: str, count: int) -> list[tuple[int, float]]:
        """Rows with their probability, the likeliest first."""
        if not self.knows(word):
            return []
        chances = self.chances(word)
        rows = np.argsort(-chances, kind="stable")[:count]
        return [(int(row), float(chances[row])) for row in rows]

    def words_for(self, row: int, count: int) -> list[tuple[str, float]]:
        """The words that set a song apart in this library, with their probability."""
        if not self._describers:
            return []
        odds = self._odds_of_song(row)
        telling = np.where(odds > 0, odds + self._appeal, -np.inf)
        best = sorted(self._best(telling, count), key=lambda number: -odds[number])
        return [(self._words[number], float(expit(odds[number]))) for number in best]

    def neighbours(self, word: str, count: int) -> list[tuple[str, float]]:
        """The nearest other words, with their cosine similarity."""
        key = word_key(word)
        nearness = np.full(len(self._words), -np.inf)
        for describer, places, columns in zip(
            self._describers, self._places, self._columns, strict=True
        ):
            if key in places:
                vectors = describer.vocabulary.vectors
                nearness[columns] = np.maximum(nearness[columns], vectors @ vectors[places[key]])
        if key in self._numbers:
            nearness[self._numbers[key]] = -np.inf
        best = self._best(np.where(nearness > 0, nearness, -np.inf), count)
        return [(self._words[number], min(float(nearness[number]), 1)) for number in best]

    def _odds_of_song(self, row: int) -> Points:
        return self._joined([each.odds_of_song(row) for each in self._describers])

    def _joined(self, values: list[Points]) -> Points:
        """For each word, the mean of the describers that know it."""
        columns = np.concatenate(self._columns)
        totals = np.bincount(columns, np.concatenate(values))
        return np.asarray(totals / np.bincount(columns), np.float32)

    @cached_property
    def _appeal(self) -> Points:
        """Less for a word that suits most songs here, and for a rare one."""
        rows = np.linspace(0, self._song_count - 1, SAMPLE).astype(int)
        usual = np.mean([self._odds_of_song(row).clip(0) for row in rows], axis=0)
        shares = self._joined([each.vocabulary.shares for each in self._describers])
        return np.asarray(FAMILIARITY * np.log(shares) - usual, np.float32)

    def _best(self, scores: NDArray[np.floating], count: int) -> list[int]:
        """Without words that add nothing to those before them, like "rock" after "soft rock"."""
        best: list[int] = []
        said: set[str] = set()
        for number in np.argsort(-scores, kind="stable").tolist():
            if len(best) >= count or scores[number] == -np.inf:
                break
            if self._whole[number] and not said >= (parts := {*split_words(self._words[number])}):
                best.append(number)
                said |= parts
        return best

    def to_bytes(self) -> bytes:
        groups = {"sizes": {"songs": self._song_count, "describers": len(self._describers)}}
        for number, each in enumerate(self._describers):
            groups[f"{number}/vocabulary"] = each.vocabulary._asdict()
            groups[f"{number}/network"] = each.network._asdict()
            groups[f"{number}/songs"] = each.songs._asdict()
        return pack(groups)

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        groups = unpack(data)
        describers = [
            Describer(
                Vocabulary(**groups[f"{number}/vocabulary"]),
                Network(**groups[f"{number}/network"]),
                Songs(**groups[f"{number}/songs"]),
            )
            for number in range(groups["sizes"]["describers"])
        ]
        return cls(int(groups["sizes"]["songs"]), describers)
