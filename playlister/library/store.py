"""Reading and writing a library's songs as Track records."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

from django.db.models import Count, QuerySet, Sum

from playlister.library.models import Library, Membership, Origin, Playlist, Song, digest
from playlister.library.recordings import Held
from playlister.sources.records import TRACK_FIELDS, Collection, Entry, Kind, Listing, Track, fold

TUPLES = ("artists", "artist_ids", "genres")


def _track(values: Sequence[Any]) -> Track:
    named: dict[str, Any] = dict(zip(TRACK_FIELDS, values, strict=True))
    for name in TUPLES:
        named[name] = tuple(named[name])
    named["kind"] = Kind(named["kind"])
    return Track(**named)


def tracks_of(songs: QuerySet[Song]) -> dict[int, Track]:
    return {row[0]: _track(row[1:]) for row in songs.values_list("pk", *TRACK_FIELDS)}


def tracks_by_id(library: Library, ids: Iterable[int]) -> dict[int, Track]:
    wanted = set(ids)
    # A long list of ids is slower than reading everything, and can pass SQLite's limit.
    return tracks_of(
        library.songs.filter(pk__in=wanted) if len(wanted) < 900 else library.songs.all()
    )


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


def tracks_in(rows: QuerySet[Membership]) -> dict[int, Track]:
    return tracks_of(Song.objects.filter(pk__in=rows.values("song")))


def held_in(rows: QuerySet[Membership]) -> list[Held]:
    complete = rows.filter(staged_by=None).order_by("pk")
    columns = complete.values_list("song", "added_at", *(f"song__{name}" for name in TRACK_FIELDS))
    return [Held(row[0], _track(row[2:]), row[1]) for row in columns]


def own_playlists(library: Library) -> list[Playlist]:
    """A playlist that came from both a file and Spotify counts once, as Spotify has it."""
    playlists = list(library.playlists.filter(is_likes=False, gone=False).order_by("name", "pk"))
    live = [playlist for playlist in playlists if playlist.origin != Origin.FILE]
    # An export may know a playlist's name only from a file name, such as road_trip.csv.
    ids, names = {p.external_id for p in live}, {_as_file_name(p.name) for p in live}
    return [
        playlist
        for playlist in playlists
        if playlist.origin == Origin.SPOTIFY
        or not (playlist.external_id in ids or _as_file_name(playlist.name) in names)
    ]


def _as_file_name(name: str) -> str:
    return fold(name.replace("_", " "))


def company(library: Library, without: Playlist | None) -> list[list[int]]:
    """The song ids of each of the person's own playlists."""
    playlists = [playlist for playlist in own_playlists(library) if playlist != without]
    rows = Membership.objects.filter(playlist__in=playlists, staged_by=None).order_by("pk")
    songs: dict[int, list[int]] = defaultdict(list)
    for playlist_id, song_id in rows.values_list("playlist", "song"):
        songs[playlist_id].append(song_id)
    return list(songs.values())


def playlist_sizes(library: Library) -> list[tuple[str, int, int]]:
    """The name, number of songs and milliseconds of each of the person's own playlists."""
    playlists = own_playlists(library)
    rows = Membership.objects.filter(playlist__in=playlists, staged_by=None).values_list("playlist")
    totals = rows.annotate(Count("pk"), ms=Sum("song__duration_ms", default=0))
    sizes = {playlist_id: (songs, ms) for playlist_id, songs, ms in totals}
    return [(playlist.name, *sizes.get(playlist.pk, (0, 0))) for playlist in playlists]


def as_collection(library: Library) -> Collection:
    """Everything in the library, for a backup."""

    def entries(source: Playlist | None) -> list[Entry]:
        return [Entry(song.track, song.added_at) for song in held_in(members(library, source))]

    likes = {entry.track.key: entry for entry in entries(None)}
    playlists = [Listing(p.name, entries(p), p.external_id) for p in own_playlists(library)]
    return Collection(list(likes.values()), playlists)
