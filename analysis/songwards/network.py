"""The network that tells a song's real words from words drawn by frequency."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from analysis.arrays import Points, Rows
from analysis.songwards.lessons import Course

LAYERS = (64, 64)
ROUNDS = 12  # each on newly drawn pairs
AVERAGED_ROUNDS = 4  # the mean of the last weights is steadier than any one of them
BATCH = 256
LEARNING_RATE = 0.005
WORD_GAIN = 4.0  # brings a unit vector's numbers near the size of the song's standard scores

# What the network is told of some songs, given the lesson that each was drawn from and its row.
Inputs = Callable[[Rows, Rows, np.random.Generator], Points]


class Network(NamedTuple):
    """The first layer is kept as its two halves, so that each word and song passes it once."""

    word_weights: Points
    song_weights: Points
    first_bias: Points
    second_weights: Points
    second_bias: Points
    last_weights: Points
    last_bias: Points

    def word_halves(self, vectors: Points) -> Points:
        return vectors @ self.word_weights + self.first_bias

    def song_halves(self, inputs: Points) -> Points:
        return inputs @ self.song_weights

    def log_odds(self, word_halves: Points, song_halves: Points) -> Points:
        first = np.maximum(word_halves + song_halves, 0)
        second = np.maximum(first @ self.second_weights + self.second_bias, 0)
        return np.asarray(second @ self.last_weights[:, 0] + self.last_bias)


def fit_network(course: Course, word_vectors: Points, inputs: Inputs, pairs: int) -> Network:
    """`pairs` is the number of real pairs to learn from. Each comes with a false one."""
    from sklearn.neural_network import MLPClassifier

    random = np.random.default_rng(0)
    learner = MLPClassifier(
        LAYERS, batch_size=BATCH, learning_rate_init=LEARNING_RATE, alpha=0.01, random_state=0
    )
    count = pairs // ROUNDS
    history = []
    for done in range(1, ROUNDS + 1):
        lessons, words, rows = course.draw(count, random)
        # Shuffling the real words draws each by its frequency.
        both = WORD_GAIN * word_vectors[np.concatenate([words, random.permutation(words)])]
        table = np.hstack([both, np.tile(inputs(lessons, rows, random), (2, 1))], dtype=np.float32)
        learner.partial_fit(table, np.repeat([1, 0], count), classes=[0, 1])
        if learner.t_ < done * len(table):  # scikit-learn swallows Ctrl-C
            raise KeyboardInterrupt
        history.append([array.copy() for array in learner.coefs_ + learner.intercepts_])
    first, second, last, first_bias, second_bias, last_bias = (
        np.mean(arrays, axis=0) for arrays in zip(*history[-AVERAGED_ROUNDS:], strict=True)
    )
    for_words, for_songs = np.split(first, [word_vectors.shape[1]])
    return Network(
        WORD_GAIN * for_words, for_songs, first_bias, second, second_bias, last, last_bias
    )
