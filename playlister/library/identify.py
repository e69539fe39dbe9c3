"""Gives songs that came without a Spotify id the id that a later source has for them."""

from collections.abc import Iterable
from functools import cached_property

from playlister.library.models import Library, digest
from playlister.library.recordings import Held, Recordings
from playlister.library.store import tracks_of
from playlister.sources.records import Kind, Track


class SongsWithoutId:
    def __init__(self, library: Library) -> None:
        self._library = library
        self._songs = library.songs.filter(track_id="", kind=Kind.TRACK)

    @cached_property
    def _recordings(self) -> Recordings:
        """Loaded on first use, since a list that has not changed never needs them."""
        return Recordings(Held(pk, track, None) for pk, track in tracks_of(self._songs).items())

    def identify(self, tracks: Iterable[Track]) -> None:
        """Call before storing the tracks, which then merge into these songs."""
        for track in tracks:
            if track.track_id and (song := self._recordings.find(track)):
                key = digest(track.key)
                if not self._library.songs.filter(key=key).exists():
                    self._songs.filter(pk=song.id).update(key=key, track_id=track.track_id)
