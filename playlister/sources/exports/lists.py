"""Sorts a table's rows into the likes and playlists."""

import re
from collections import Counter
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from ..records import Entry, Kind
from .cells import storable
from .columns import bare
from .songs import NO_SONG, NOT_A_SONG, read_entries
from .tables import PLAYLIST_FIELDS, Role, Table
from .writing import LIKED_SONGS

LIKES_FILE_NAMES = """liked, Liked Songs, liked tracks, saved tracks, saved songs, YourLibrary,
    Lieblingssongs, Canciones que te gustan, Tus me gusta, Titres likés, Brani che ti piacciono,
    Músicas Curtidas"""
LIKES_FILES = frozenset(map(bare, LIKES_FILE_NAMES.split(",")))
LIKED_TYPES = ("favorite", "favourite")  # TuneMyMusic's mark
# The extension, and what exporters and browsers add to a name that is already taken.
FILE_ENDING = re.compile(r"( ?\(\d+\)|_{1,9})?(\.(csv|tsv|txt|json|xlsx))?(\.gz)?$", re.IGNORECASE)
SKIPPED_KINDS = {
    Kind.LOCAL: "local files",
    Kind.EPISODE: "podcast episodes and audiobooks",
    Kind.GONE: "songs that Spotify no longer describes",
}


@dataclass
class SongList:
    name: str
    role: Role
    playlist_id: str = ""
    entries: list[Entry] = field(default_factory=list)
    skipped: Counter[str] = field(default_factory=Counter)
    lyrics: dict[str, str] = field(default_factory=dict)  # by the key of the track as it was read

    def add(self, row: Entry | str, lyrics: str) -> None:
        if isinstance(row, str):
            self.skipped[row] += 1
            return
        self.entries.append(row)
        if lyrics:
            self.lyrics.setdefault(row.track.key, lyrics)
        if reason := SKIPPED_KINDS.get(row.track.kind):
            self.skipped[reason] += 1


def read_lists(table: Table, file_name: str, *, likes_found: bool) -> list[SongList]:
    """`likes_found` says that an earlier file in the same zip held the likes."""
    name = table.name or _name_of(file_name)
    role = table.role
    if role is Role.UNSTATED and bare(name) in LIKES_FILES and not likes_found:
        role = Role.LIKES
    rows = read_entries(table)
    if any(table.column("playlist")) or table.is_backup:
        return _by_playlist(table, rows)
    whole = SongList(name, role)
    for row, lyrics in zip(rows, table.column("lyrics"), strict=True):
        whole.add(row, lyrics)
    return [whole]


def _name_of(file_name: str) -> str:
    base = PurePosixPath(storable(file_name).replace("\\", "/")).name
    return FILE_ENDING.sub("", base, count=1).replace("_", " ").strip() or "Untitled"


def _by_playlist(table: Table, rows: list[Entry | str]) -> list[SongList]:
    places = list(zip(*map(table.column, PLAYLIST_FIELDS), strict=True))
    liked = _places_of_likes(places)
    role = Role.PLAYLIST if table.is_playlisters else Role.UNSTATED
    likes = SongList(LIKED_SONGS, Role.LIKES)
    playlists: dict[tuple[str, ...], SongList] = {}
    cells = table.rows, table.column("kind"), table.column("lyrics")
    for place, row, raw, stated, lyrics in zip(places, rows, *cells, strict=True):
        # Saved albums, followed artists and subtotals are counted, but make no playlist.
        is_stray = row == NOT_A_SONG or (row == NO_SONG and table.has_figures(raw))
        if place in liked or stated.lower() in LIKED_TYPES or is_stray:
            likes.add(row, lyrics)
            continue
        name, playlist_id, number = place
        # An id outlasts a renaming.
        identity = ("", playlist_id, "") if playlist_id and not number else place
        if identity not in playlists:
            playlists[identity] = SongList(name, role, playlist_id)
        playlists[identity].add(row, lyrics)
    for playlist in playlists.values():
        if not playlist.entries and playlist.skipped == {NO_SONG: 1}:
            playlist.skipped.clear()  # that row is how an empty playlist is written
    return [likes, *playlists.values()]


def _places_of_likes(places: list[tuple[str, ...]]) -> set[tuple[str, ...]]:
    """Rows in no playlist, and the best claim to the name; a numbered list is a playlist."""
    unnumbered = [place for place in dict.fromkeys(places) if not place[2]]
    claims = [place for place in unnumbered if bare(place[0]) == bare(LIKED_SONGS)]
    claims.sort(key=lambda place: (place[0] != LIKED_SONGS, place[1] != ""))
    in_none = [place for place in unnumbered if not "".join(place).strip()]
    return {*in_none, *claims[:1]}
