"""Turns a library's lyrics into blocks and terms, a row per song."""

from collections.abc import Callable, Sequence
from itertools import pairwise

import numpy as np
import regex
from pandas import DataFrame
from scipy.sparse import csr_array, hstack
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.preprocessing import normalize
from sklearn.utils.extmath import randomized_svd

from analysis.arrays import Points, principal_components, unit_rows
from analysis.lyrics.reading import Lyrics
from analysis.signals import WIDTH, standard_scores, unknown

TOPICS = 48
LINE_BREAK = "/"

_TOKEN = regex.compile(r"[\p{Han}\p{Hiragana}\p{Thai}]|[\w']+|\S")


def lyric_terms(lyrics: Sequence[Lyrics | None]) -> dict[str, csr_array]:
    """Lemmas say what is sung, and phrases how. A song without lyrics has an empty row."""
    if not any(lyrics):
        return {}
    halves = [_weighed(lyrics, lambda song: song.words), _weighed(lyrics, _phrases)]
    terms = csr_array(normalize(hstack(halves, format="csr")))
    terms.data = terms.data.astype(np.float16).astype(np.float32)  # as they are stored
    return {"lyrics_words": terms}


def lyric_blocks(lyrics: Sequence[Lyrics | None], terms: dict[str, csr_array]) -> dict[str, Points]:
    """`terms` is what lyric_terms gave. A song without lyrics has a row of NaN."""
    rows = [row for row, song in enumerate(lyrics) if song]
    if not rows:
        return {}
    blocks = {
        "lyrics_form": standard_scores(DataFrame([song.form if song else {} for song in lyrics])),
        "lyrics_topics": _spread(_topics(terms["lyrics_words"][rows]), rows, len(lyrics)),
    }
    if embedded := {row: song.meaning for row, song in enumerate(lyrics) if song and song.meaning}:
        vectors = np.array([np.frombuffer(each, np.float16) for each in embedded.values()], "f")
        themes = principal_components(vectors, WIDTH)
        blocks["lyrics_themes"] = _spread(themes, list(embedded), len(lyrics))
    return blocks


def _weighed(lyrics: Sequence[Lyrics | None], terms_of: Callable[[Lyrics], list[str]]) -> csr_array:
    """TF-IDF, without the terms of a single song: they are most of all, and link no two songs."""
    weigher = TfidfVectorizer(
        analyzer=lambda song: terms_of(song) if song else [], sublinear_tf=True, dtype=np.float32
    )
    weights = csr_array(weigher.fit_transform(lyrics))
    shared = np.bincount(weights.indices) > 1
    return csr_array(normalize(weights[:, shared])) if shared.any() else weights


def _phrases(song: Lyrics) -> list[str]:
    """Words and marks as they are written, alone and in pairs. A chorus counts once."""
    tokens = _TOKEN.findall(f" {LINE_BREAK} ".join(["", *dict.fromkeys(song.written)]))
    return tokens + [" ".join(pair) for pair in pairwise(tokens)]


def _topics(terms: csr_array) -> Points:
    """Latent semantic analysis: songs lie close if their words keep the same company."""
    axes = randomized_svd(terms, min(TOPICS, *terms.shape), n_iter=4, random_state=0)[2]
    return unit_rows(principal_components(terms @ axes.T, TOPICS))


def _spread(points: Points, rows: list[int], songs: int) -> Points:
    block = unknown(songs, points.shape[1])
    block[rows] = points
    return block
