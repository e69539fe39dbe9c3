"""Reading and writing a library's songs as Track records."""

import json
from collections import defaultdict
from collections.abc import Container, Iterable, Sequence, Sized
from datetime import datetime
from itertools import repeat
from typing import Any, TypeVar

from django.db.models import Count, QuerySet, Sum, TextField
from django.db.models.functions import Cast

from playlister.library.models import Library, Membership, Origin, Playlist, Song, Verdict, digest
from playlister.library.recordings import Held
from playlister.sources.records import TRACK_FIELDS, Collection, Entry, Kind, Listing, Track, fold

Rows = TypeVar("Rows", bound=QuerySet[Any, Any])
LONGEST_LIST = 900
TUPLES = ("artists", "artist_ids", "genres")
AS_JSON = (*TUPLES, "features")


def tracks_of(songs: QuerySet[Song], fields: Sequence[str] = TRACK_FIELDS) -> dict[int, Track]:
    """By column, since parsing each song's JSON on its own would take most of the time."""
    wanted = [Cast(name, TextField()) if name in AS_JSON else name for name in fields]
    if not (rows := list(songs.values_list("pk", *wanted))):
        return {}
    ids, *values = zip(*rows, strict=True)
    columns: dict[str, Iterable[Any]] = {n: repeat(getattr(Track(), n)) for n in TRACK_FIELDS}
    for name, cells in zip(fields, values, strict=True):
        parsed = json.loads(f"[{','.join(cells)}]") if name in AS_JSON else cells
        columns[name] = map(tuple, parsed) if name in TUPLES else parsed
    columns["kind"] = map(Kind, columns["kind"])
    return dict(zip(ids, map(Track, *columns.values()), strict=False))  # a repeat has no end


def among(rows: Rows, field: str, wanted: Sized) -> Rows:
    """At least the wanted rows: a long list is slower than reading all, or is refused."""
    return rows.filter(**{f"{field}__in": wanted}) if len(wanted) < LONGEST_LIST else rows


def tracks_by_id(
    library: Library, ids: Iterable[int], fields: Sequence[str] = TRACK_FIELDS
) -> dict[int, Track]:
    return tracks_of(among(library.songs.all(), "pk", set(ids)), fields)


def store_tracks(
    library: Library, tracks: Iterable[Track], overwrite: Sequence[str] = TRACK_FIELDS
) -> dict[str, int]:
    """Insert the tracks, or overwrite these fields of known ones. Gives their ids by Track.key."""
    songs = {
        track.key: Song(
            library=library,
            key=digest(track.key),
            **{name: getattr(track, name) for name in TRACK_FIELDS},
        )
        for track in tracks
    }
    Song.objects.bulk_create(
        sorted(songs.values(), key=lambda song: song.key),  # one order, so no deadlock
        update_conflicts=True,
        unique_fields=["library", "key"],
        update_fields=overwrite,
        batch_size=2000,
    )
    return {key: song.pk for key, song in songs.items()}


def members(library: Library, source: Playlist | None) -> QuerySet[Membership]:
    """The rows of a playlist or, for None, of the likes. Those still being read are included."""
    if source:
        return Membership.objects.filter(playlist=source)
    return Membership.objects.filter(playlist__library=library, playlist__is_likes=True)


def all_members(library: Library) -> QuerySet[Membership]:
    """The rows of the likes and of every playlist that there is something to learn from."""
    lists = library.playlists.filter(gone=False).exclude(origin=Origin.GENERATED)
    return Membership.objects.filter(playlist__in=lists)


def newest_like(library: Library, songs: Container[int]) -> datetime | None:
    likes = members(library, None).exclude(added_at=None).order_by("-added_at")
    return next((at for song, at in likes.values_list("song", "added_at") if song in songs), None)


def tracks_in(rows: QuerySet[Membership]) -> dict[int, Track]:
    return tracks_of(Song.objects.filter(pk__in=rows.values("song")))


def held_in(rows: QuerySet[Membership]) -> list[Held]:
    complete = rows.filter(staged_by=None).order_by("pk")
    entries = list(complete.values_list("song", "added_at"))
    tracks = tracks_in(complete)  # a sync may have taken some out since the line above
    return [Held(song, tracks[song], at) for song, at in entries if song in tracks]


def playlists_from(library: Library, *origins: Origin) -> list[Playlist]:
    present = library.playlists.filter(origin__in=origins, is_likes=False, gone=False)
    return list(present.order_by("name", "pk"))


def own_playlists(library: Library) -> list[Playlist]:
    """A playlist that came from both a file and Spotify counts once, as Spotify has it."""
    playlists = playlists_from(library, Origin.SPOTIFY, Origin.MADE, Origin.FILE)
    live = [playlist for playlist in playlists if playlist.origin != Origin.FILE]
    # An export may know a playlist's name only from a file name, such as road_trip.csv.
    ids, names = {p.external_id for p in live}, {_as_file_name(p.name) for p in live}
    return [
        playlist
        for playlist in playlists
        if playlist.origin == Origin.SPOTIFY
        or not (playlist.external_id in ids or _as_file_name(playlist.name) in names)
    ]


def every_playlist(library: Library) -> list[Playlist]:
    """The person's own, then Playlister's and other people's, as far as they have been read."""
    others = playlists_from(library, Origin.MADE, Origin.FOLLOWED)
    return own_playlists(library) + [playlist for playlist in others if playlist.read_at]


def _as_file_name(name: str) -> str:
    return fold(name.replace("_", " "))


def songs_by_playlist(playlists: Sequence[Playlist]) -> dict[int, list[int]]:
    rows = Membership.objects.filter(playlist__in=playlists, staged_by=None).order_by("pk")
    songs: dict[int, list[int]] = {playlist.pk: [] for playlist in playlists}
    for playlist_id, song_id in rows.values_list("playlist", "song"):
        songs[playlist_id].append(song_id)
    return songs


def chosen_songs(library: Library, playlists: Sequence[Playlist]) -> dict[int, list[int]]:
    """Each playlist's songs, without those that autopilot put there: only these teach."""
    guessed = set(library.decisions.filter(verdict=Verdict.GUESSED).values_list("playlist", "song"))
    return {
        playlist: [song for song in songs if (playlist, song) not in guessed]
        for playlist, songs in songs_by_playlist(playlists).items()
    }


def company(library: Library, without: Playlist | None) -> list[list[int]]:
    """The song ids of each of the person's own playlists."""
    playlists = [playlist for playlist in own_playlists(library) if playlist != without]
    return list(chosen_songs(library, playlists).values())


def playlist_sizes(library: Library) -> list[tuple[str, int, int]]:
    """The name, number of songs and milliseconds of each of the person's own playlists."""
    playlists = own_playlists(library)
    rows = Membership.objects.filter(playlist__in=playlists, staged_by=None).values_list("playlist")
    totals = rows.annotate(Count("pk"), ms=Sum("song__duration_ms", default=0))
    sizes = {playlist_id: (songs, ms) for playlist_id, songs, ms in totals}
    return [(playlist.name, *sizes.get(playlist.pk, (0, 0))) for playlist in playlists]


def as_collection(library: Library) -> Collection:
    """Everything in the library, for a backup."""
    rows = all_members(library).filter(staged_by=None)
    tracks, likes, entries = tracks_in(rows), {}, defaultdict(list)
    columns = rows.order_by("pk").values_list("playlist", "playlist__is_likes", "song", "added_at")
    for playlist, is_likes, song, added_at in columns:
        if song not in tracks:  # a sync has added it meanwhile
            continue
        entries[playlist].append(entry := Entry(tracks[song], added_at))
        if is_likes:
            likes[song] = entry
    playlists = [Listing(p.name, entries[p.pk], p.external_id) for p in own_playlists(library)]
    return Collection(list(likes.values()), playlists)
