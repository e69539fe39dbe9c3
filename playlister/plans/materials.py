"""Gathers from the database what a workspace is built from."""

import hashlib

from django.conf import settings

from playlister import __version__
from playlister.library import lyrics, store
from playlister.library.facts import facts_about
from playlister.library.lookups import Facts
from playlister.library.models import Library, Playlist
from playlister.library.recordings import Held
from playlister.library.texts import cached_model
from playlister.plans.workspace import Inputs, Workspace


class Materials:
    """Cheap beside building, so that the fingerprint can tell whether there is need to."""

    def __init__(
        self, library: Library, songs: list[Held], without: Playlist | None = None
    ) -> None:
        facts = Facts() if library.is_demo else facts_about([song.track for song in songs])
        self._inputs = Inputs.gather(songs, facts, store.company(library, without))
        self._readings = lyrics.stored_readings(library, {song.id for song in songs})
        self._embed = cached_model(library)
        self.data = self._inputs.to_bytes()
        recipe = f"{__version__} {self._embed and settings.TEXT_MODEL} {list(self._readings)}"
        parts = [self.data, recipe.encode(), *self._readings.values()]
        self.fingerprint = hashlib.sha256(b"".join(parts)).hexdigest()

    def build(self) -> Workspace:
        return Workspace.build(self._inputs, self._embed, lyrics.unpacked(self._readings))
