"""Merges what files hold into a library, without doubling a song, a like or a playlist."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace

from django.db import transaction
from django.utils import timezone

from playlister.library.models import Library, Membership, Origin, Playlist, Song, digest
from playlister.library.recordings import Held, Recordings, fold
from playlister.library.store import TRACK_FIELDS, store_tracks, tracks_of
from playlister.library.sync import likes_list
from playlister.sources.exports import Plays
from playlister.sources.records import Collection, Entry, Kind, Listing, Track


@transaction.atomic
def import_collection(
    library: Library, collection: Collection, plays: Mapping[str, Plays] | None = None
) -> dict[str, int]:
    """Gives the id of each track's song, by Track.key."""
    Library.objects.select_for_update().get(pk=library.pk)  # two uploads at once take turns
    lists = [collection.likes, *(playlist.entries for playlist in collection.playlists)]
    tracks = {entry.track.key: entry.track for entries in lists for entry in entries}
    ids = _merge_songs(library, tracks.values())
    if collection.likes:
        _merge_entries(likes_list(library, Origin.FILE), collection.likes, ids)
    earlier = list(library.playlists.filter(origin=Origin.FILE, is_likes=False).order_by("pk"))
    for listing in collection.playlists:
        _merge_entries(_playlist_for(library, listing, earlier), listing.entries, ids)
    played = [
        Song(pk=ids[key], play_count=each.count, last_played=each.last_played)
        for key, each in (plays or {}).items()
        if key in ids
    ]
    Song.objects.bulk_update(played, ["play_count", "last_played"], batch_size=200)
    return ids


def _merge_songs(library: Library, tracks: Iterable[Track]) -> dict[str, int]:
    stored = [Held(pk, track, None) for pk, track in tracks_of(library.songs.all()).items()]
    by_key = {song.track.key: song for song in stored}
    recordings, without_id = Recordings(), Recordings()
    for song in stored:
        if song.track.kind is Kind.TRACK:
            recordings.add(song)
            if not song.track.track_id:
                without_id.add(song)

    ids: dict[str, int] = {}
    new: list[Track] = []
    changed: dict[int, Track] = {}
    for track in tracks:
        # Two Spotify ids are two songs, even of one recording.
        among = without_id if track.track_id else recordings
        known = by_key.get(track.key) or (among.find(track) if track.kind is Kind.TRACK else None)
        current = known and changed.get(known.id, known.track)
        if (
            not known
            or not current
            or track.track_id not in ("", current.track_id or track.track_id)
        ):
            new.append(track)
            continue
        ids[track.key] = known.id
        merged = _filled(current, track)
        if merged != current and by_key.get(merged.key, known).id == known.id:
            changed[known.id], by_key[merged.key] = merged, known
            if merged.key != current.key:
                library.songs.filter(pk=known.id).update(key=digest(merged.key))
    store_tracks(library, changed.values())
    return ids | store_tracks(library, new)


def _filled(stored: Track, track: Track) -> Track:
    """The file fills the gaps, and overwrites nothing."""
    gaps = [name for name in TRACK_FIELDS if getattr(stored, name) in ("", (), {}, None)]
    return replace(stored, **{name: getattr(track, name) for name in gaps})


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
    present = Counter(playlist.memberships.values_list("song", flat=True))
    rows = []
    for entry in entries:
        song_id = ids[entry.track.key]
        present[song_id] -= 1
        if present[song_id] < 0:
            rows.append(Membership(playlist=playlist, song_id=song_id, added_at=entry.added_at))
    Membership.objects.bulk_create(rows, batch_size=5000)
