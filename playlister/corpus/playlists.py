"""A playlist of the corpus, and the forms in which it is stored and learnt from."""

import json
import zlib
from collections.abc import Iterable
from hashlib import blake2b
from typing import NamedTuple

import numpy as np
from pandas import DataFrame

from analysis.songs import AUDIO_FEATURES
from analysis.songwards import Titled
from analysis.tags import clean_tags
from playlister.sources.records import Track, fold

FIGURES = ("duration_ms", "year", *AUDIO_FEATURES)


class CorpusSong(NamedTuple):
    track_id: str  # Spotify's, or ""
    title: str
    artists: tuple[str, ...]
    genres: tuple[str, ...] = ()
    figures: tuple[float | None, ...] = ()  # as in FIGURES; it may stop short

    @classmethod
    def of(cls, track: Track) -> "CorpusSong":
        year = int(track.release_date[:4] or 0) or None
        figures = track.duration_ms, year, *map(track.features.get, AUDIO_FEATURES)
        return cls(track.track_id, track.title, track.artists, clean_tags(track.genres), figures)

    @property
    def key(self) -> str:
        return self.track_id or fold(";".join([self.title, *self.artists]))


class CorpusPlaylist(NamedTuple):
    title: str
    songs: list[CorpusSong]

    @property
    def key(self) -> str:
        """The same for the same title and songs, whichever file they came in."""
        text = json.dumps([self.title, sorted(song.key for song in self.songs)])
        return blake2b(text.encode(), digest_size=16).hexdigest()


def pack_songs(songs: list[CorpusSong]) -> bytes:
    return zlib.compress(json.dumps(songs, separators=(",", ":")).encode())


def unpack_songs(data: bytes | memoryview) -> list[CorpusSong]:
    return [
        CorpusSong(track_id, title, tuple(artists), tuple(genres), tuple(figures))
        for track_id, title, artists, genres, figures in json.loads(zlib.decompress(data))
    ]


def as_table(playlists: Iterable[CorpusPlaylist]) -> tuple[DataFrame, list[Titled]]:
    """The songs, with the columns that `train_corpus` reads, and the playlists as their rows."""
    row_of: dict[str, int] = {}
    songs: list[CorpusSong] = []

    def row(song: CorpusSong) -> int:
        number = row_of.setdefault(song.key, len(songs))
        if number == len(songs):
            songs.append(song)
        elif len(song.figures) > len(songs[number].figures):  # a slice has no audio features
            songs[number] = song
        return number

    titled = [Titled(each.title, list(map(row, each.songs))) for each in playlists]
    figures = np.full((len(songs), len(FIGURES)), np.nan)
    for values, song in zip(figures, songs, strict=True):
        values[: len(song.figures)] = song.figures
    names = DataFrame(songs, columns=CorpusSong._fields)[["title", "artists", "genres"]]
    return names.join(DataFrame(figures, columns=FIGURES)), titled
