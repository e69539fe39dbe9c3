"""Appends songs to a playlist, never twice. It yields after every request."""

from collections.abc import Iterator
from datetime import timedelta
from functools import partial
from typing import Any

import spotipy
from django.db import transaction

from playlister.library import decisions, store
from playlister.library.matching import match_songs, spotify_ids
from playlister.library.models import Playlist, Song
from playlister.library.recordings import Held, Recordings
from playlister.library.sync import is_current
from playlister.plans.history import note_filed
from playlister.publishing.journal import Writer, let_settle
from playlister.publishing.models import Change, Status
from playlister.sources.errors import Refused
from playlister.sources.http import parse
from playlister.sources.records import Entry, Track
from playlister.sources.spotify import MOST_ENTRIES
from playlister.sources.spotify_shapes import Written

BATCH = 100
SEARCH_BUDGET = 200  # a save; about 400 look-ups have been seen to cost an app its day's quota
MOST_REFUSED = 10  # a playlist; beyond that the fault is hardly with the songs
CLOCKS_DIFFER = timedelta(minutes=5)  # at most, between this machine and Spotify
GONE = "gone"  # in the place of a date: our copy was taken out before it was seen
FULL = f"It is full: Spotify allows {MOST_ENTRIES:,} songs in a playlist."


def stamp_of(entry: Entry) -> str:
    return entry.added_at.isoformat() if entry.added_at else ""


def match(writer: Writer, change: Change) -> Iterator[None]:
    save = change.approval
    for calls in match_songs(writer.spotify, change.songs, SEARCH_BUDGET - save.searches):
        save.searches += calls
        save.save(update_fields=["searches"])
        yield


def add(writer: Writer, change: Change) -> Iterator[None]:
    yield from match(writer, change)
    target, track_of = change.playlist, spotify_ids(change.songs)
    untouched = writer.is_untouched(change)
    mirror = None if untouched or change.sent_at else _current_mirror(writer, change)
    if mirror:
        there = [song.track for song in store.held_in(mirror.memberships.all())]
    elif untouched and not change.sent:
        there = [Track(track_id) for track_id in target.tracks]
    else:
        there = _read_back(writer, change, track_of)

    todo, room = _to_add(change, track_of, there), max(MOST_ENTRIES - len(there), 0)
    if len(todo) > room:
        change.missed, change.note = change.missed + list(todo.values())[room:], FULL
    snapshot = ""
    while todo := _still_to_send(change, todo):
        snapshot = _send(writer, change, todo) or snapshot
        yield

    if snapshot and not untouched:
        new = writer.spotify.all_entries(target.spotify_id, start=len(there))
        ours = [track_of[song] for song in change.written]
        if not set(ours) - set(target.stamps) <= {entry.track.track_id for entry in new}:
            new, mirror = writer.spotify.all_entries(target.spotify_id), None  # they have shifted
        _stamp(change, track_of, new)
        if mirror and len(new) == len(ours):  # nothing else has happened to it
            Playlist.objects.filter(pk=mirror.pk).update(snapshot=snapshot)
    change.missed += [song for song in change.songs if not track_of.get(song)]
    # A song that the budget did not reach stays in the difference, for the next save to search.
    _count_as_saved(change, [song for song in change.songs if song in track_of])
    if change.approval.is_filing and target.plan:
        note_filed(target.plan, target.key, change.songs)


def _current_mirror(writer: Writer, change: Change) -> Playlist | None:
    """One call in the place of up to two hundred, if the playlist is as it was last read."""
    if (mirror := change.playlist.mirror) and mirror.snapshot:
        snapshot = writer.spotify.playlist(mirror.external_id).snapshot_id
        return mirror if is_current(mirror, snapshot) else None
    return None


def _read_back(writer: Writer, change: Change, track_of: dict[int, str]) -> list[Track]:
    entries = writer.spotify.all_entries(change.playlist.spotify_id)
    early = [entry for entry in entries if not _is_later(entry, change)]
    if (sent := change.sent) and _arrived(sent, [entry.track for entry in early]):
        _added(writer, change, sent["songs"], sent["tracks"])
    let_settle(change)
    _stamp(change, track_of, early)
    return [entry.track for entry in entries]


def _is_later(entry: Entry, change: Change) -> bool:
    """What was added well after our last request is the person's, even if we meant to add it."""
    return bool(
        entry.added_at and change.sent_at and entry.added_at > change.sent_at + CLOCKS_DIFFER
    )


def _among(there: list[Track], track_of: dict[int, str]) -> list[int]:
    """Spotify may show a song under another id than it was sent with."""
    ids = {track.track_id for track in there}
    recordings = Recordings(Held(0, track, None) for track in there)
    songs = store.tracks_of(Song.objects.filter(pk__in=track_of))
    return [s for s, track in track_of.items() if track in ids or recordings.find(songs[s])]


def _arrived(sent: dict[str, Any], there: list[Track]) -> bool:
    """A batch goes in whole or not at all, but the person may have edited the playlist since."""
    if sent.get("turned_down") and len(sent["songs"]) == 1:
        return False  # if the song is there, they put it there
    found = _among(there, dict(zip(sent["songs"], sent["tracks"], strict=True)))
    return 2 * len(found) > len(sent["songs"])


def _still_to_send(change: Change, todo: dict[str, int]) -> dict[str, int]:
    dealt_with = change.dealt_with
    return {track: song for track, song in todo.items() if song not in dealt_with}


def _to_add(change: Change, track_of: dict[int, str], there: list[Track]) -> dict[str, int]:
    dealt_with = change.dealt_with
    wanted = {s: track_of[s] for s in change.songs if track_of.get(s) and s not in dealt_with}
    present = set(_among(there, wanted))
    if present and (mirror := change.playlist.mirror):
        decisions.note_already_there(mirror, list(present))
    return {track: song for song, track in wanted.items() if song not in present}


def _post(playlist_id: str, tracks: list[str], api: spotipy.Spotify) -> Any:
    # spotipy's own method sends a body that Spotify does not document.
    uris = [f"spotify:track:{track}" for track in tracks]
    return api._post(f"playlists/{playlist_id}/items", payload={"uris": uris})


def _send(writer: Writer, change: Change, todo: dict[str, int]) -> str:
    """Send one batch. Gives the playlist's new snapshot id, or "" if the batch was refused."""
    batch = dict(list(todo.items())[: change.details.get("batch", BATCH)])
    tracks, songs = list(batch), list(batch.values())
    try:
        request = partial(_post, change.playlist.spotify_id, tracks)
        reply = parse(Written, writer.send(change, request, songs=songs, tracks=tracks))
    except Refused as refusal:
        if refusal.status != 400 or len(change.missed) >= MOST_REFUSED:
            raise
        # One unknown id, as an old file may hold, fails its whole batch. Halving finds it.
        change.details["batch"], change.sent = len(songs) // 2 or BATCH, None
        change.missed += songs if len(songs) == 1 else []
        writer.record(change)
        return ""
    _added(writer, change, songs, tracks)
    return reply.snapshot_id


@transaction.atomic
def _added(writer: Writer, change: Change, songs: list[int], tracks: list[str]) -> None:
    target = change.playlist
    change.written, change.sent = change.written + songs, None
    target.tracks += tracks
    target.stamps = {track: at for track, at in target.stamps.items() if track not in tracks}
    _count_as_saved(change, songs)
    writer.record(change)
    if mirror := target.mirror:
        decisions.note_added(mirror, songs)


def _count_as_saved(change: Change, songs: list[int]) -> None:
    if (target := change.playlist).status != Status.OWN:
        target.songs = list(dict.fromkeys(target.songs + songs))


def _stamp(change: Change, track_of: dict[int, str], entries: list[Entry]) -> None:
    ours = {track_of[song] for song in change.written}
    seen = {e.track.track_id: stamp_of(e) for e in reversed(entries) if e.track.track_id in ours}
    change.playlist.stamps = dict.fromkeys(ours, GONE) | seen | change.playlist.stamps
