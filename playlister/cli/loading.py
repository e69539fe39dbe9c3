"""Export files as a library in memory. The stored library is left alone."""

import os
from argparse import Namespace
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property, lru_cache, partial

from django.conf import settings

from analysis.lyrics import Lyrics, read_lyrics
from analysis.text import Embed, load_text_model
from playlister.cli.files import check_out, read_files, say
from playlister.cli.lookups import look_up
from playlister.library.lookups import Facts
from playlister.library.recordings import Held
from playlister.plans.workspace import Inputs, Workspace
from playlister.sources.records import Entry, Listing, Track


class FileLibrary:
    """A song's id is its place in `tracks`."""

    def __init__(self, options: Namespace) -> None:
        check_out(options.out, options.files)
        self._no_lookup = options.no_lookup
        self._export = read_files(options.files)
        collection = self._export.collection
        self.playlists = collection.playlists
        entries = collection.likes + [entry for each in self.playlists for entry in each.entries]
        self.tracks: list[Track] = list({e.track.key: e.track for e in entries}.values())
        self._ids = {track.key: number for number, track in enumerate(self.tracks)}
        self.likes = [self._held(entry) for entry in collection.likes]

    def _held(self, entry: Entry) -> Held:
        return Held(self._ids[entry.track.key], entry.track, entry.added_at)

    def songs_of(self, playlist: Listing) -> list[int]:
        return [self._ids[entry.track.key] for entry in playlist.entries]

    @property
    def everything(self) -> list[Held]:
        return self.likes + [Held(number, track, None) for number, track in enumerate(self.tracks)]

    @cached_property
    def embed(self) -> Embed | None:
        if not (model := load_text_model(settings.TEXT_MODEL)):
            say("The text model is not available, so titles and albums are not used.")
            return None
        # Finding asks again for the very list of titles that the vectors were built from.
        remembered = lru_cache(maxsize=4)(model)
        return lambda texts: remembered(tuple(texts)).copy()

    @cached_property
    def lyrics(self) -> dict[int, Lyrics]:
        texts = {self._ids[k]: text for k, text in self._export.lyrics.items() if k in self._ids}
        if texts:
            say(f"Reading the lyrics of {len(texts):,} songs")
        read = partial(read_lyrics, embed=self.embed)
        with ThreadPoolExecutor(os.cpu_count()) as pool:  # the text model lets go of the GIL
            readings = dict(zip(texts, pool.map(read, texts.values()), strict=True))
        return {song: reading for song, reading in readings.items() if reading}

    def workspace(self, songs: list[Held]) -> Workspace:
        tracks = list({song.id: song.track for song in songs}.values())
        say(f"Songs read: {len(tracks):,}")
        facts = Facts() if self._no_lookup else look_up(tracks)
        inputs = Inputs.gather(songs, facts, [self.songs_of(each) for each in self.playlists])
        return Workspace.build(inputs, self.embed, self.lyrics)
