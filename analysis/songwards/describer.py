"""What one source, the person or the corpus, says of the songs of one library."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from analysis.arrays import Mask, Points
from analysis.songwards.lessons import Course
from analysis.songwards.network import Network
from analysis.songwards.titles import word_key

NEARNESS = 1.0  # the log odds added for a song that Word2Vec put exactly on the word


class Vocabulary(NamedTuple):
    words: NDArray[np.str_]
    whole: Mask  # the words that mean something alone
    shares: Points  # how often each is the word of a real pair
    vectors: Points

    @classmethod
    def of(cls, course: Course, vectors: Points) -> "Vocabulary":
        shares = np.zeros(len(course.words), np.float32)
        for lesson in course.lessons:
            shares[lesson.words] += lesson.weight / len(lesson.words)
        return cls(course.words, course.whole, shares / shares.sum(), vectors)

    def places(self) -> dict[str, int]:
        return {word_key(word): place for place, word in enumerate(self.words.tolist())}


class Songs(NamedTuple):
    inputs: Points  # for the network
    vectors: Points  # from Word2Vec; zeros for a song in no sentence


class Describer:
    def __init__(self, vocabulary: Vocabulary, network: Network, songs: Songs) -> None:
        self.vocabulary, self.network, self.songs = vocabulary, network, songs
        self._word_halves = network.word_halves(vocabulary.vectors)
        self._song_halves = network.song_halves(songs.inputs)

    def odds_of_word(self, place: int) -> Points:
        """Log odds, for every song."""
        odds = self.network.log_odds(self._word_halves[place], self._song_halves)
        return np.asarray(odds + NEARNESS * (self.songs.vectors @ self.vocabulary.vectors[place]))

    def odds_of_song(self, row: int) -> Points:
        """Log odds, for every word."""
        odds = self.network.log_odds(self._word_halves, self._song_halves[row])
        return np.asarray(odds + NEARNESS * (self.vocabulary.vectors @ self.songs.vectors[row]))
