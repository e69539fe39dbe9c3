"""Turns a library's lyrics into blocks and terms, a row per song."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from pandas import DataFrame
from scipy.sparse import csr_array
from sklearn.feature_extraction.text import TfidfVectorizer

from analysis.arrays import Points, principal_components
from analysis.lyrics.reading import Lyrics
from analysis.signals import WIDTH, standard_scores, unknown

MOST_TERMS = 100_000


def lyric_blocks(lyrics: Sequence[Lyrics | None]) -> dict[str, Points]:
    """A song without lyrics has a row of NaN."""
    blocks = {}
    if any(lyrics):
        blocks["lyrics_form"] = standard_scores(DataFrame([e.form if e else {} for e in lyrics]))
    if embedded := {row: each.meaning for row, each in enumerate(lyrics) if each and each.meaning}:
        vectors = np.array([np.frombuffer(each, np.float16) for each in embedded.values()], "f")
        reduced = principal_components(vectors, WIDTH)
        blocks["lyrics_themes"] = unknown(len(lyrics), reduced.shape[1])
        blocks["lyrics_themes"][list(embedded)] = reduced
    return blocks


def lyric_terms(lyrics: Sequence[Lyrics | None]) -> dict[str, csr_array]:
    """A song without lyrics has an empty row."""
    if not any(lyrics):
        return {}
    weigher = TfidfVectorizer(
        analyzer=_words_and_pairs, sublinear_tf=True, max_features=MOST_TERMS, dtype=np.float32
    )
    terms = csr_array(weigher.fit_transform(lyrics))
    terms.data = terms.data.astype(np.float16).astype(np.float32)  # as they are stored
    return {"lyrics_words": terms}


def _words_and_pairs(lyrics: Lyrics | None) -> list[str]:
    words = lyrics.words if lyrics else []
    return words + [" ".join(pair) for pair in pairwise(words)]
