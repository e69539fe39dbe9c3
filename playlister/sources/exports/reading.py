"""Reads several files as one collection."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import chain
from typing import BinaryIO

from ..records import Collection, Entry, Kind, Listing, Track
from .errors import Unreadable, blaming
from .limits import Budget
from .lists import SongList, read_lists
from .merging import merge_lists, merge_songs, tell_namesakes_apart, without_repeats
from .plays import Play, Plays, count_plays, is_history, read_plays
from .tables import Role
from .unpacking import read_tables

ONLY_HISTORY = "it holds only listening history; add YourLibrary.json or the whole zip"


@dataclass(frozen=True)
class Export:
    collection: Collection
    lone_list: str  # the list taken as the likes although nothing said so
    skipped: Counter[str]  # rows, by reason
    plays: dict[str, Plays]  # by Track.key
    lyrics: dict[str, str] = field(default_factory=dict, repr=False)  # by Track.key

    def counts(self) -> dict[str, int]:
        songs = _songs_of(self.collection)
        return {
            "songs": len(songs),
            "liked": sum(entry.track.kind is Kind.TRACK for entry in self.collection.likes),
            "playlists": len(self.collection.playlists),
            "with_features": sum("energy" in song.features for song in songs),
            "with_genres": sum(bool(song.genres) for song in songs),
            "skipped": self.skipped.total(),
        }


def read_exports(files: Sequence[tuple[str, BinaryIO]]) -> Export:
    """Read and merge (file name, seekable stream) pairs. A bad file raises ExportError."""
    budget = Budget()
    history: list[Play] = []
    uploads = [_read_upload(name, stream, budget, history) for name, stream in files]
    lyrics = _share_songs(uploads)
    liked = merge_lists(_having(upload, Role.LIKES) for upload in uploads)
    lists = merge_lists(_having(upload, Role.PLAYLIST, Role.UNSTATED) for upload in uploads)
    skipped = sum((each.skipped for each in liked + lists), Counter[str]())
    lone = None if _has_entries(liked) else _lone_list(lists)
    playlists = [each for each in lists if each is not lone]
    tell_namesakes_apart(playlists)
    collection = Collection(
        without_repeats(lone.entries if lone else (e for each in liked for e in each.entries)),
        [Listing(each.name, each.entries, each.playlist_id) for each in playlists],
    )
    plays = count_plays(history, _songs_of(collection))
    if not (_has_entries(liked + lists) or plays or _having(lists, Role.PLAYLIST)):
        with blaming(", ".join(name for name, _ in files) or "The upload"):
            raise Unreadable(ONLY_HISTORY if history else "it holds no songs")
    return Export(collection, lone.name if lone else "", skipped, plays, lyrics)


def _read_upload(
    name: str, stream: BinaryIO, budget: Budget, history: list[Play]
) -> list[SongList]:
    lists: list[SongList] = []
    likes_found = False
    for member, table in read_tables(name, stream, budget):
        with blaming(name, member):
            if is_history(table):
                history += read_plays(table)
                continue
            found = read_lists(table, member or name, likes_found=likes_found)
        likes_found |= _has_entries(_having(found, Role.LIKES))
        lists += found
    return lists


def _share_songs(uploads: list[list[SongList]]) -> dict[str, str]:
    """Puts the merged songs in the lists, and returns the first lyrics given for each."""
    lyrics: dict[str, str] = {}
    songs = merge_songs([[e.track for each in lists for e in each.entries] for lists in uploads])
    for each in chain.from_iterable(uploads):
        each.entries = [Entry(songs[entry.track.key], entry.added_at) for entry in each.entries]
        for key, text in each.lyrics.items():
            lyrics.setdefault(songs[key].key, text)
    return lyrics


def _having(lists: list[SongList], *roles: Role) -> list[SongList]:
    return [each for each in lists if each.role in roles]


def _has_entries(lists: list[SongList]) -> bool:
    return any(each.entries for each in lists)


def _lone_list(lists: list[SongList]) -> SongList | None:
    """The only list not known to be a playlist, or the only one with "liked" in its name."""
    unstated = _having(lists, Role.UNSTATED)
    if len(unstated) > 1:
        unstated = [each for each in unstated if "liked" in each.name.lower().split()]
    return unstated[0] if len(unstated) == 1 and unstated[0].entries else None


def _songs_of(collection: Collection) -> list[Track]:
    entries = chain(collection.likes, *(listing.entries for listing in collection.playlists))
    return list({e.track.key: e.track for e in entries if e.track.kind is Kind.TRACK}.values())
