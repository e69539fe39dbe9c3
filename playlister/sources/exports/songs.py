"""Turns each row of a table into an entry, or into the reason why it is none."""

import re
from dataclasses import replace
from urllib.parse import unquote_plus

from ..records import SPOTIFY_ID, Entry, Kind, Track, clean_isrc
from .cells import read_each, storable
from .dates import read_release_dates, read_times
from .names import read_artists, read_genres
from .numbers import read_count, read_durations, read_features, read_flag, read_popularity
from .tables import NO_ARTISTS, SPOTIFY_LINK, NoSongColumns, Role, Table

NO_SONG = "rows with no id, ISRC or title"
NOT_A_SONG = "albums, artists and other rows that are not songs"
KINDS = {kind.value: kind for kind in Kind} | {"podcast": Kind.EPISODE}
OTHER_THINGS = ("album", "artist", "playlist", "show")
ID_IN_LIST = re.compile(rf"\b{SPOTIFY_ID.pattern}\b")


def read_entries(table: Table) -> list[Entry | str]:
    ids = read_ids(table)
    isrcs = read_each(clean_isrc, table.column("isrc"))
    told = "artists" in table.fields or any(isrcs) or any(map(any, ids))
    if not told and table.role is Role.UNSTATED and any(table.column("title")):
        raise NoSongColumns(NO_ARTISTS)
    artist_ids = read_each(lambda cell: tuple(ID_IN_LIST.findall(cell)), table.column("artist_ids"))
    tracks = map(  # in the order of Track's fields
        Track,
        [track_id if kind in ("", "track") else "" for kind, track_id in ids],
        table.column("title"),
        read_artists(table, artist_ids),
        artist_ids,
        table.column("album"),
        read_release_dates(table.column("release_date")),
        read_durations(table),
        read_each(read_flag, table.column("explicit")),
        read_each(read_popularity, table.column("popularity")),
        isrcs,
        table.column("label"),
        [url if url.startswith(("https://", "http://")) else "" for url in table.column("art_url")],
        read_genres(table),
        read_features(table),
        read_each(read_count, table.column("play_count")),
        read_times(table.column("last_played")),
    )
    songs = map(_classify, tracks, ids, table.column("kind"))
    return [
        Entry(song, added_at) if isinstance(song, Track) else song
        for song, added_at in zip(songs, read_times(table.column("added_at")), strict=True)
    ]


def read_ids(table: Table) -> list[tuple[str, str]]:
    """What each row's Spotify link points to ("" for a bare id), and its id."""
    ids = [("", "")] * len(table.rows)
    for cells in table.columns("track_id"):
        ids = [old if any(old) else _link(cell) for old, cell in zip(ids, cells, strict=True)]
    return ids


def _link(cell: str) -> tuple[str, str]:
    if SPOTIFY_ID.fullmatch(cell):
        return "", cell
    if not (link := SPOTIFY_LINK.search(cell)):
        return "", ""
    if link[1] == "local":
        return "local", link[2]
    found = ID_IN_LIST.match(link[2])
    return link[1], found[0] if found else ""


def _classify(track: Track, link: tuple[str, str], type_cell: str) -> Track | str:
    target, address = link
    stated = type_cell.lower()
    kind = KINDS.get(target) or KINDS.get(stated, Kind.TRACK)
    if kind is not Kind.TRACK:
        track = replace(track, kind=kind)
        return _described(track, address) if target == "local" and not track.title else track
    # TuneMyMusic's type "Playlist" is a song in a playlist.
    if target != "track" and stated in ("album", "artist"):
        return NOT_A_SONG
    if track.track_id or track.isrc or track.title:
        return track
    return NOT_A_SONG if target in OTHER_THINGS else NO_SONG


def _described(track: Track, address: str) -> Track:
    """A local file's address is artist:album:title:seconds."""
    parts = [storable(unquote_plus(part)).strip() for part in address.split(":")]
    artist, album, title, *_ = *parts, "", ""
    return replace(track, title=title, artists=(artist,) if artist else (), album=album)
