"""The one representation of a song, which grouping, fit and the map all read."""

import io
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from pandas import DataFrame, Series
from scipy.sparse import csr_array

from analysis import signals
from analysis.arrays import Labels, Mask, Points, principal_components, unit_rows
from analysis.blocks import filled, pooled, present, standardised
from analysis.company import company_block
from analysis.language import language_names, language_odds
from analysis.lyrics import Lyrics
from analysis.lyrics.features import lyric_blocks, lyric_terms
from analysis.neighbours import blend_with_neighbours
from analysis.songs import lead_artists
from analysis.text import Embed

WEIGHTS = {
    # People sort mostly by genre. Its meaning counts above its spelling, which varies by source.
    "tag_meaning": 0.8,
    "tag_words": 0.4,
    # Names carry scene and period. Most of this block is noise, which the blending removes.
    "text": 0.9,
    # Sound separates moods within a genre; with more weight it mixes genres.
    "sound": 0.8,
    "tempo": 0.3,
    "length": 0.2,
    "explicit": 0.15,
    "age": 0.4,
    "language": 0.5,
    # Enough to settle close calls, not to hand the person's own playlists back to them.
    "company": 0.6,
    "lyrics_themes": 0.3,
}
# A lean outweighs all the rest together, which still decides among songs that it finds alike.
LEAN_WEIGHTS = {
    "genre": {"tag_meaning": 2.0, "tag_words": 1.5},
    "mood": {"mood": 2.0, "sound": 1.2},
    "era": {"year": 2.5},
    "language": {"language": 3.0},
    "liked": {"liked": 3.0},
    "themes": {"lyrics_themes": 2.5, "lyrics_topics": 1.5},  # topics need no text model
}
LEANS = tuple(LEAN_WEIGHTS)
ARTIST_SHARE = 0.5  # one song's figures are noisy, and people file an artist's songs together
WIDTH = 64
SPARSE = ("values", "columns", "starts", "shape")


@dataclass(frozen=True)
class Vectors:
    blocks: dict[str, NDArray[np.float16]]
    known: dict[str, Mask]  # per signal, the songs that really have it
    terms: dict[str, csr_array] = field(default_factory=dict)  # too wide to be blocks; unit rows

    @property
    def languages(self) -> list[str]:
        return language_names(self.blocks["language"])

    def points(self, lean: str = "") -> Points:
        """A unit vector per song."""
        if lean and lean not in LEANS:
            raise ValueError(f"Choose a lean from: {', '.join(LEANS)}.")
        joined = _joined(self.blocks, WEIGHTS | LEAN_WEIGHTS.get(lean, {}))
        # Songs that nothing tells apart are treated as one, so that they stay exactly alike.
        copies: Labels = Series([row.tobytes() for row in joined], dtype=object).factorize()[0]
        distinct = joined[np.unique(copies, return_index=True)[1]]
        return blend_with_neighbours(unit_rows(principal_components(distinct, WIDTH)))[copies]

    def to_bytes(self) -> bytes:
        arrays: dict[str, Any] = {f"blocks/{name}": block for name, block in self.blocks.items()}
        arrays |= {f"known/{name}": mask for name, mask in self.known.items()}
        for name, terms in self.terms.items():
            parts = terms.data.astype(np.float16), terms.indices, terms.indptr, terms.shape
            arrays |= {f"{kind}/{name}": part for kind, part in zip(SPARSE, parts, strict=True)}
        file = io.BytesIO()
        np.savez_compressed(file, **arrays)
        return file.getvalue()

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        kinds: dict[str, dict[str, Any]] = defaultdict(dict)
        with np.load(io.BytesIO(data), allow_pickle=False) as arrays:
            for key, array in arrays.items():
                kind, name = key.split("/")
                kinds[kind][name] = array
        # Plans that were stored by an older version do not say.
        kinds["known"].setdefault("lyrics", np.zeros(len(kinds["blocks"]["language"]), bool))
        terms = {}
        for name in kinds["shape"]:
            values, columns, starts, shape = (kinds[kind][name] for kind in SPARSE)
            terms[name] = csr_array((values.astype(np.float32), columns, starts), tuple(shape))
        return cls(kinds["blocks"], kinds["known"], terms)


def build_vectors(
    songs: DataFrame,
    embed: Embed | None,
    company: Sequence[Sequence[int]] = (),
    lyrics: Sequence[Lyrics | None] = (),
) -> Vectors:
    """`company` holds the row numbers of each of the person's own playlists.

    `lyrics` has an item a row, or is empty. Without any, no block or terms are named `lyrics*`.
    """
    lyrics = lyrics or [None] * len(songs)
    artists = lead_artists(songs)
    raw = {
        "tag_meaning": signals.tag_meaning(songs, embed),
        "tag_words": signals.tag_words(songs),
        "text": signals.text(songs, embed),
        "sound": signals.sound(songs),
        "tempo": signals.tempo(songs),
        "length": signals.length(songs),
        "explicit": signals.explicit(songs),
        "age": signals.age(songs),
    }
    content = {name: pooled(standardised(raw[name]), artists, ARTIST_SHARE) for name in raw}
    # Left unscaled, or a lone foreign song would lie as far off as a whole second language.
    content["language"] = language_odds(
        songs, artists, [each.language if each else "" for each in lyrics]
    )
    # A lean is about the song itself, so these are not pooled.
    extra = {
        "mood": standardised(signals.mood(songs)),
        "year": standardised(signals.year(songs)),
        "liked": standardised(signals.liked(songs)),
    }
    terms = lyric_terms(lyrics)
    extra |= {name: standardised(block) for name, block in lyric_blocks(lyrics, terms).items()}
    blocks = {
        name: filled(block, _clues(content, block)) for name, block in (content | extra).items()
    }
    kept = company_block(company, artists, _joined(blocks, WEIGHTS))
    kept = pooled(standardised(kept), artists, ARTIST_SHARE)
    blocks["company"] = filled(kept, _clues(content, kept))
    known = {
        "audio": present(raw["sound"]),
        "tags": present(raw["tag_words"]),
        "era": present(raw["age"]),
        "text": present(raw["text"]),
        "company": np.isin(np.arange(len(songs)), [row for rows in company for row in rows]),
        "lyrics": np.array([each is not None for each in lyrics], bool),
    }
    halved = {name: block.astype(np.float16) for name, block in blocks.items()}
    return Vectors(halved, known, terms)


def _clues(content: dict[str, Points], target: Points) -> list[Points]:
    """The blocks that can predict the target: not those that are missing whenever it is."""
    gaps = ~present(target)
    return [block for block in content.values() if present(block)[gaps].any()]


def _joined(blocks: dict[str, NDArray[Any]], weights: dict[str, float]) -> Points:
    names = [name for name in weights if name in blocks]
    return np.hstack([weights[name] * blocks[name].astype(np.float32) for name in names])
