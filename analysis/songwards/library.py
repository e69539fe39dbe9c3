"""Trains Songwards for one library, on its playlists and tags."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np
from pandas import DataFrame

from analysis.arrays import Points, principal_components
from analysis.songwards.corpus import CorpusModel
from analysis.songwards.describer import Describer, Songs, Vocabulary
from analysis.songwards.embedding import can_learn, embed
from analysis.songwards.lessons import plan_course
from analysis.songwards.model import Songwards
from analysis.songwards.network import fit_network
from analysis.songwards.titles import Titled

if TYPE_CHECKING:  # it imports scikit-learn
    from analysis.vectors import Vectors

# The blocks that the network reads, each group cut to so many columns. Not "company", which a
# song in no playlist lacks.
INPUTS = {
    ("sound",): 7,
    ("tempo",): 2,
    ("age",): 3,
    ("language",): 3,
    ("tag_meaning", "tag_words", "text"): 24,  # the genre vector
}
INPUT_GAIN = 2.0
PAIRS_A_SONG, FEWEST_PAIRS = 80, 30_000


def train(
    songs: DataFrame,
    vectors: "Vectors",
    titled: Sequence[Titled],
    corpus: CorpusModel | None = None,
) -> Songwards:
    """`titled` holds the playlists that the person owns or follows. `corpus` is only read."""
    if songs.empty:
        return Songwards(0)
    inputs = _inputs(vectors)
    describers = []
    course = plan_course(titled, songs.genres, fewest_uses=1)
    if can_learn(course):
        word_vectors, song_vectors = embed(course, len(songs))
        pairs = max(PAIRS_A_SONG * len(songs), FEWEST_PAIRS)
        network = fit_network(course, word_vectors, lambda _, rows, __: inputs[rows], pairs)
        vocabulary = Vocabulary.of(course, word_vectors)
        describers.append(Describer(vocabulary, network, Songs(inputs, song_vectors)))
    if corpus:
        describers.append(corpus.describer(songs, clues=inputs / INPUT_GAIN))
    return Songwards(len(songs), describers)


def _inputs(vectors: "Vectors") -> Points:
    parts = [
        principal_components(np.hstack([vectors.blocks[n] for n in names], dtype=np.float32), width)
        for names, width in INPUTS.items()
    ]
    return INPUT_GAIN * np.hstack(parts)
