"""Two published ways to file songs by their lyrics alone. See docs/lyrics-methods.md.

Each gives chances, a row per song and a column per playlist, which are 0 for a song without
lyrics. A song that taught gets the chances of a classifier that was trained without it.
"""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from analysis.arrays import Points, Rows
from analysis.lyrics.reading import Lyrics
from analysis.lyrics.word_vectors import learn_word_vectors

Playlists = Sequence[Sequence[int]]
Method = Callable[[Sequence[Lyrics | None], Playlists], Points]

FOLDS = 5
FEWEST_SONGS = 2  # one to learn from while the other is held out
C_GRID = (0.001, 0.01, 0.1, 1, 10, 100, 1000)
TOO_FEW = (
    f"This method needs two playlists that each have at least {FEWEST_SONGS} songs with lyrics."
)


def word2vec(lyrics: Sequence[Lyrics | None], playlists: Playlists) -> Points:
    """Gabriele Albini's: a song is its mean word vector, and logistic regression files it."""
    from sklearn.linear_model import LogisticRegression
    from sklearn.model_selection import GridSearchCV

    examples = _Examples(lyrics, playlists)
    vectors = learn_word_vectors(examples.songs)
    points = np.array([vectors.mean(each.words if each else []) for each in lyrics], float)
    # Of equally accurate settings the search keeps the first, and a small C gives flat chances.
    grid = {"C": sorted(C_GRID, reverse=True)}
    search = GridSearchCV(LogisticRegression(solver="newton-cg"), grid, cv=examples.folds)
    search.fit(points[examples.rows], examples.labels)
    return examples.chances(search.best_estimator_, points)


def naive_bayes(lyrics: Sequence[Lyrics | None], playlists: Playlists) -> Points:
    """Will Jarrard's baseline: multinomial Naive Bayes on the TF-IDF of single words."""
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.naive_bayes import MultinomialNB

    examples = _Examples(lyrics, playlists)
    weigher = TfidfVectorizer(analyzer=lambda song: song.words if song else [])
    terms = csr_array(weigher.fit(examples.songs).transform(lyrics))
    return examples.chances(MultinomialNB().fit(terms[examples.rows], examples.labels), terms)


METHODS: dict[str, Method] = {"word2vec": word2vec, "naive-bayes": naive_bayes}


class _Examples:
    """The songs that teach, each once for every playlist that it is in."""

    def __init__(self, lyrics: Sequence[Lyrics | None], playlists: Playlists) -> None:
        sung = [sorted({row for row in rows if lyrics[row]}) for rows in playlists]
        taught = {index: rows for index, rows in enumerate(sung) if len(rows) >= FEWEST_SONGS}
        if len(taught) < 2:
            raise ValueError(TOO_FEW)
        self.rows = np.concatenate(list(taught.values()))
        self.labels = np.array([index for index, rows in taught.items() for _ in rows])
        self.songs = [song for row in np.unique(self.rows) if (song := lyrics[row])]
        self.folds = _folds(self.rows, self.labels)
        self._has_lyrics = np.array([[each is not None] for each in lyrics])
        self._shape = len(lyrics), len(playlists)

    def chances(self, fitted: Any, features: NDArray[Any] | csr_array) -> Points:
        from sklearn.base import clone

        table = np.zeros(self._shape, np.float32)
        table[:, fitted.classes_] = fitted.predict_proba(features)
        for kept, held in self.folds:
            blind = clone(fitted).fit(features[self.rows[kept]], self.labels[kept])
            rows = self.rows[held]
            table[rows] = 0
            table[np.ix_(rows, blind.classes_)] = blind.predict_proba(features[rows])
        return np.where(self._has_lyrics, table, 0)


def _folds(rows: Rows, labels: Rows) -> list[tuple[Rows, Rows]]:
    """Songs are dealt out in turn, playlist by playlist, and all of a song's examples go together.

    scikit-learn's stratified splitters refuse playlists that have fewer songs than there are folds.
    """
    turn = {row: place % FOLDS for place, row in enumerate(dict.fromkeys(rows.tolist()))}
    fold = np.array([turn[row] for row in rows.tolist()])
    splits = [(np.flatnonzero(fold != each), np.flatnonzero(fold == each)) for each in set(fold)]
    return [(kept, held) for kept, held in splits if len(set(labels[kept])) > 1]
