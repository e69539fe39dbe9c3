"""The model that everyone shares. It learns from the operator's corpus, and from nothing else.

A corpus seldom has genres, so a song's genre vector is the mean word vector of its tags and of
the titles under which its artist is found.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from hashlib import blake2b
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray
from pandas import DataFrame
from scipy.sparse import csr_array

from analysis.arrays import Points, Rows
from analysis.blocks import filled
from analysis.songs import AUDIO_FEATURES
from analysis.songwards.describer import Describer, Songs, Vocabulary
from analysis.songwards.embedding import can_learn, embed
from analysis.songwards.lessons import Course, plan_course, single_words
from analysis.songwards.network import Network, fit_network
from analysis.songwards.packing import pack, unpack
from analysis.songwards.titles import Titled, word_key

FEWEST_USES = 3  # a word in fewer titles is mostly someone's name
PAIRS_A_SONG, FEWEST_PAIRS, MOST_PAIRS = 10, 30_000, 2_000_000
# In training, these shares of the songs hide what many songs in a library lack.
HIDDEN_SOUND, HIDDEN_GENRE = 0.1, 0.1
TAG_WEIGHT = 2.0  # a song's tags count as this many playlists
GENRE_GAIN = 4.0

Keys = NDArray[np.uint64]


class Table(NamedTuple):
    """Vectors by the hash of a name. The keys are sorted."""

    keys: Keys
    vectors: NDArray[np.floating]

    def look_up(self, keys: Keys) -> Points:
        """Zeros for a name that it lacks."""
        places = np.searchsorted(self.keys, keys).clip(max=len(self.keys) - 1)
        found = (self.keys[places] == keys) & (keys != 0)
        return np.asarray(self.vectors[places] * found[:, None], np.float32)


class Scale(NamedTuple):
    """Puts the figures of any song on the corpus's scale."""

    mean: Points
    factor: Points  # 0 for a figure that the corpus lacks: the network has not learnt to read it

    @classmethod
    def of(cls, songs: DataFrame) -> "Scale":
        figures = _figures(songs)
        spread = figures.std(ddof=0)
        factor = (1 / spread.where(spread > 1e-6)).fillna(0)
        return cls(figures.mean().fillna(0).to_numpy(np.float32), factor.to_numpy(np.float32))

    def scores(self, songs: DataFrame) -> Points:
        scores = (_figures(songs).to_numpy(np.float32) - self.mean) * self.factor
        return np.asarray(np.nan_to_num(scores).clip(-4, 4))


@dataclass(frozen=True)
class CorpusModel:
    vocabulary: Vocabulary
    network: Network
    scale: Scale
    songs: Table  # from Word2Vec
    artists: Table  # as `_evidence` gives them

    def describer(self, songs: DataFrame, clues: Points | None = None) -> Describer:
        """With `clues`, a song that it knows nothing of borrows from the songs that are like it."""
        evidence = self.artists.look_up(_artist_keys(songs)) + _tags(songs, self.vocabulary)
        genres = _genres(evidence)
        if clues is not None:
            genres = filled(np.where(evidence[:, -1:] > 0, genres, np.nan), [clues])
        inputs = np.hstack([self.scale.scores(songs), genres])
        vectors = self.songs.look_up(_song_keys(songs))
        return Describer(self.vocabulary, self.network, Songs(inputs, vectors))

    def to_bytes(self) -> bytes:
        return pack({name: part._asdict() for name, part in vars(self).items()})

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        groups = unpack(data)
        return cls(
            Vocabulary(**groups["vocabulary"]),
            Network(**groups["network"]),
            Scale(**groups["scale"]),
            Table(**groups["songs"]),
            Table(**groups["artists"]),
        )


def train_corpus(songs: DataFrame, titled: Sequence[Titled]) -> CorpusModel | None:
    """None if there is too little to learn from, or no gensim."""
    course = plan_course(titled, (), FEWEST_USES)
    if not can_learn(course):
        return None
    word_vectors, song_vectors = embed(course, len(songs))
    vocabulary, scale = Vocabulary.of(course, word_vectors), Scale.of(songs)
    sound, tags = scale.scores(songs), _tags(songs, vocabulary)
    artist_keys, artists = np.unique(_artist_keys(songs), return_inverse=True)
    titles = np.array([_evidence(word_vectors[lesson.words]) for lesson in course.lessons])
    by_artist = _appearances(course, artists) @ titles
    has_artist = artist_keys[artists, None] != 0

    def inputs(lessons: Rows, rows: Rows, random: np.random.Generator) -> Points:
        # Without the title that is to be guessed, which would give the answer away.
        others = (by_artist[artists[rows]] - titles[lessons]) * has_artist[rows]
        shown = random.random((2, len(rows), 1)) > [[[HIDDEN_SOUND]], [[HIDDEN_GENRE]]]
        return np.hstack([sound[rows] * shown[0], _genres(others + tags[rows]) * shown[1]])

    pairs = min(max(PAIRS_A_SONG * course.size, FEWEST_PAIRS), MOST_PAIRS)
    network = fit_network(course, word_vectors, inputs, pairs)
    song_keys, rows = np.unique(_song_keys(songs), return_index=True)
    by_song = Table(song_keys, song_vectors[rows].astype(np.float16))
    return CorpusModel(vocabulary, network, scale, by_song, Table(artist_keys, by_artist))


def _figures(songs: DataFrame) -> DataFrame:
    # An age counts by its logarithm: 2015 and 2023 are further apart than 1965 and 1973.
    return songs[list(AUDIO_FEATURES)].assign(
        length=np.log(songs.duration_ms.clip(30e3, 900e3)),
        age=np.log((2035 - songs.year).clip(3, 100)),
    )


def _evidence(word_vectors: Points) -> Points:
    """The words' mean, and then a 1, so that a sum of these carries its own count."""
    return np.append(word_vectors.mean(axis=0), np.float32(1))


def _genres(evidence: Points) -> Points:
    """The mean of the evidence, nearer to zero the less there is of it."""
    return np.asarray(GENRE_GAIN * evidence[:, :-1] / (evidence[:, -1:] + 1), np.float32)


def _tags(songs: DataFrame, vocabulary: Vocabulary) -> Points:
    places = vocabulary.places()
    evidence = np.zeros((len(songs), vocabulary.vectors.shape[1] + 1), np.float32)
    for row, tags in enumerate(songs.genres):
        keys = (key for tag in tags for key in (word_key(tag), *single_words(tag)))
        if known := [places[key] for key in keys if key in places]:
            evidence[row] = TAG_WEIGHT * _evidence(vocabulary.vectors[known])
    return evidence


def _appearances(course: Course, artists: Rows) -> csr_array:
    """A row for each artist, with a 1 for each lesson that has a song of theirs."""
    present = [np.unique(artists[lesson.rows]) for lesson in course.lessons]
    starts = np.cumsum([0, *map(len, present)])
    ones = np.ones(starts[-1], np.float32)
    return csr_array((ones, np.concatenate(present), starts), (len(present), artists.max() + 1)).T


def _artist_keys(songs: DataFrame) -> Keys:
    return _hashed(names[0] if names else "" for names in songs.artists)


def _song_keys(songs: DataFrame) -> Keys:
    """By name, since one recording has many ids, and a file may give none."""
    named = zip(songs.title, songs.artists, strict=True)
    return _hashed(f"{title}\n{names[0]}" if title and names else "" for title, names in named)


def _hashed(names: Iterable[str]) -> Keys:
    """0 stands for no name."""
    digests = (
        blake2b(name.casefold().encode(), digest_size=8).digest() if name else bytes(8)
        for name in names
    )
    return np.frombuffer(b"".join(digests), "<u8")
