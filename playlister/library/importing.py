"""Merges what files hold into a library, without doubling a song, a like or a playlist."""

from collections import defaultdict
from collections.abc import Mapping

from django.db import transaction
from django.utils import timezone

from playlister.library.identify import SongsWithoutId
from playlister.library.models import Library, Membership, Origin, Playlist, Song, digest
from playlister.library.recordings import Held, Recordings
from playlister.library.store import store_tracks, tracks_of
from playlister.library.sync import likes_list
from playlister.sources.exports import Plays
from playlister.sources.records import Collection, Entry, Kind, Listing, Track, fold


@transaction.atomic
def import_collection(
    library: Library, collection: Collection, plays: Mapping[str, Plays] | None = None
) -> dict[str, int]:
    """Gives the id of each track's song, by Track.key."""
    Library.objects.select_for_update().get(pk=library.pk)  # two uploads at once take turns
    lists = [collection.likes, *(playlist.entries for playlist in collection.playlists)]
    tracks = {entry.track.key: entry.track for entries in lists for entry in entries}
    ids = _merge_songs(library, list(tracks.values()))
    if collection.likes:
        _merge_entries(likes_list(library, Origin.FILE), collection.likes, ids)
    earlier = list(library.playlists.filter(origin=Origin.FILE, is_likes=False).order_by("pk"))
    for listing in collection.playlists:
        _merge_entries(_playlist_for(library, listing, earlier), listing.entries, ids)
    _note_plays(library, plays or {}, ids)
    return ids


def _merge_songs(library: Library, tracks: list[Track]) -> dict[str, int]:
    SongsWithoutId(library).identify(tracks)
    stored = [Held(pk, track, None) for pk, track in tracks_of(library.songs.all()).items()]
    by_key = {song.track.key: song for song in stored}
    recordings = Recordings(song for song in stored if song.track.kind is Kind.TRACK)

    ids: dict[str, int] = {}
    changed: dict[int, Track] = {}
    for track in tracks:
        # Two Spotify ids are two songs, even of one recording.
        by_recording = track.kind is Kind.TRACK and not track.track_id
        if known := by_key.get(track.key) or (recordings.find(track) if by_recording else None):
            ids[track.key] = known.id
            current = changed.get(known.id, known.track)
            if (merged := current.filled_from(track)) != current:
                changed[known.id] = merged
            if merged.key != current.key:  # it has gained an ISRC
                library.songs.filter(pk=known.id).update(key=digest(merged.key))
    store_tracks(library, changed.values())
    return ids | store_tracks(library, [track for track in tracks if track.key not in ids])


def _note_plays(library: Library, plays: Mapping[str, Plays], ids: dict[str, int]) -> None:
    """Histories overlap, so counts are not added up: the fullest one stands."""
    if not plays:
        return
    ids = {track.key: pk for pk, track in tracks_of(library.songs.all()).items()} | ids
    by_id = {ids[key]: played for key, played in plays.items() if key in ids}
    songs = Song.objects.only("play_count", "last_played").in_bulk(by_id).values()
    for song in songs:
        played = by_id[song.pk]
        song.play_count = max(song.play_count or 0, played.count)
        song.last_played = max(song.last_played or played.last_played, played.last_played)
    Song.objects.bulk_update(songs, ["play_count", "last_played"], batch_size=200)


def _playlist_for(library: Library, listing: Listing, earlier: list[Playlist]) -> Playlist:
    """Ids decide where both have one, and else names. Each earlier playlist is matched once."""

    def same(playlist: Playlist) -> bool:
        if playlist.external_id and listing.playlist_id:
            return playlist.external_id == listing.playlist_id
        return fold(playlist.name) == fold(listing.name)

    if playlist := next(filter(same, earlier), None):
        earlier.remove(playlist)
        return playlist
    return library.playlists.create(
        origin=Origin.FILE,
        external_id=listing.playlist_id,
        name=listing.name,
        read_at=timezone.now(),
    )


def _merge_entries(playlist: Playlist, entries: list[Entry], ids: dict[str, int]) -> None:
    """A song that the playlist holds twice stays there twice, however often it is imported."""
    held: dict[int, list[Membership]] = defaultdict(list)
    for row in playlist.memberships.order_by("-pk"):
        held[row.song_id].append(row)
    rows = []
    for entry in entries:
        song_id = ids[entry.track.key]
        row = (
            held[song_id].pop() if held[song_id] else Membership(playlist=playlist, song_id=song_id)
        )
        if not row.pk or (entry.added_at and not row.added_at):
            row.added_at = entry.added_at
            rows.append(row)
    Membership.objects.bulk_create(
        rows, 5000, update_conflicts=True, unique_fields=["pk"], update_fields=["added_at"]
    )
