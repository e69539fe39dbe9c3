"""The names that songs can have in common, as sparse tables with a row per song."""

import re
from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from itertools import chain
from typing import Self

import numpy as np
from pandas import DataFrame, Series
from scipy.sparse import csr_array
from sklearn.preprocessing import normalize

_WORD = re.compile(r"\w+")


@dataclass(frozen=True)
class Names:
    artists: csr_array
    album: csr_array
    label: csr_array
    tags: csr_array
    words: csr_array  # of the title and the album

    @classmethod
    def of(cls, songs: DataFrame) -> Self:
        albums = zip(songs.album.tolist(), songs.artists.tolist(), strict=True)
        titles = (songs.title + " " + songs.album).str.lower().tolist()
        return cls(
            _table(songs.artists.tolist()),
            # With the artist, because many albums are called "Greatest Hits".
            _table([(album, artists[:1])] if album else [] for album, artists in albums),
            _table([label] if label else [] for label in songs.label.tolist()),
            _table(songs.genres.tolist()),
            _table(map(_WORD.findall, titles)),
        )


def _table(of_songs: Iterable[Iterable[Hashable]]) -> csr_array:
    """A unit row per song, in which its rare names count most."""
    lists = [dict.fromkeys(names) for names in of_songs]
    columns, distinct = Series(list(chain.from_iterable(lists)), dtype=object).factorize()
    rarity = 1 + np.log(len(lists) / np.bincount(columns)[columns], dtype=np.float32)
    starts = np.cumsum([0, *map(len, lists)])
    return normalize(csr_array((rarity, columns, starts), (len(lists), len(distinct) + 1)))
