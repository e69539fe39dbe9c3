"""Reads a slice of the Million Playlist Dataset, one playlist at a time."""

import io
from collections.abc import Iterator

import ijson
from pydantic import BaseModel, Field, ValidationError

from playlister.corpus.playlists import CorpusPlaylist, CorpusSong
from playlister.sources.exports.cells import storable
from playlister.sources.exports.errors import Unreadable
from playlister.sources.records import SPOTIFY_ID

NOT_A_SLICE = "it is JSON, but not a slice of the Million Playlist Dataset"


class _Track(BaseModel):
    track_name: str
    artist_name: str
    track_uri: str = ""
    duration_ms: int = Field(default=0, lt=2**31)  # -1 where the dataset lacks it

    def song(self) -> CorpusSong:
        track_id = self.track_uri.removeprefix("spotify:track:")
        artist = storable(self.artist_name).strip()
        return CorpusSong(
            track_id if SPOTIFY_ID.fullmatch(track_id) else "",
            storable(self.track_name).strip(),
            (artist,) if artist else (),
            figures=(self.duration_ms,) if self.duration_ms > 0 else (),
        )


class _Playlist(BaseModel):
    name: str = ""
    tracks: list[_Track]


def read_slice(stream: io.BufferedIOBase) -> Iterator[CorpusPlaylist]:
    count = 0
    try:
        for item in ijson.items(stream, "playlists.item"):
            count += 1
            playlist = _Playlist.model_validate(item)
            yield CorpusPlaylist(storable(playlist.name), [each.song() for each in playlist.tracks])
    except ValidationError as problem:
        error = problem.errors()[0]
        place = " ".join([f"playlist {count}", *map(str, error["loc"])])
        raise Unreadable(f"{NOT_A_SLICE} ({place}: {error['msg']})") from problem
    except (ijson.JSONError, UnicodeError) as problem:
        raise Unreadable("its JSON is cut off or damaged") from problem
    if not count:
        raise Unreadable(NOT_A_SLICE)
