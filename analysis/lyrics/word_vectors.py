"""Word2Vec with the settings of Gabriele Albini's "lyrics to playlist"."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from analysis.arrays import Points
from analysis.lyrics.reading import Lyrics

FEWEST_WORDS = 10  # gensim's worker thread fails on a vocabulary too small to make a tree of
MOST_EPOCHS = 50
TOO_LITTLE = "There are too few words in these playlists' lyrics to learn from."
NO_GENSIM = "Word2Vec needs the gensim package, which is not installed."


@dataclass(frozen=True)
class WordVectors:
    rows: dict[str, int]
    points: Points

    def mean(self, words: Iterable[str]) -> Points:
        """Of the words that were learned; zeros if there is none."""
        rows = [self.rows[word] for word in words if word in self.rows]
        used, counts = np.unique(np.array(rows, int), return_counts=True)
        return np.asarray(counts @ self.points[used] / max(len(rows), 1), np.float32)


def learn_word_vectors(songs: Sequence[Lyrics], practice: int = 0) -> WordVectors:
    """Raises ValueError, with a message for the person, if it cannot be done.

    A small corpus is gone through more often than gensim would, until `practice` words are read.
    """
    try:
        from gensim.models import Word2Vec  # slow to import, and absent on the newest Python
    except ImportError as error:
        raise ValueError(NO_GENSIM) from error
    lines = [line for song in songs for line in song.lines]
    # With several workers, the result would differ from run to run.
    model = Word2Vec(sg=1, hs=1, negative=0, vector_size=300, window=7, min_count=3, workers=1)
    if lines:
        model.build_vocab(lines)
    if len(model.wv) < FEWEST_WORDS:
        raise ValueError(TOO_LITTLE)
    epochs = max(model.epochs, min(practice // model.corpus_total_words, MOST_EPOCHS))
    model.train(lines, total_examples=len(lines), epochs=epochs)
    return WordVectors(model.wv.key_to_index, model.wv.vectors)
