"""Takes Playlister's own songs out of a playlist, or moves them, yielding after each request."""

from collections import Counter, defaultdict
from collections.abc import Generator, Iterator
from functools import partial
from typing import Any

import spotipy
from django.db import transaction

from playlister.library.decisions import note_taken_out
from playlister.library.matching import spotify_ids
from playlister.publishing.adding import BATCH, stamp_of
from playlister.publishing.journal import Writer, let_settle
from playlister.publishing.models import Change
from playlister.sources.http import parse
from playlister.sources.spotify_shapes import Written


def take_out(writer: Writer, change: Change) -> Iterator[None]:
    """Spotify takes out every copy, so a song that the person has added again must stay."""
    target, track_of = change.playlist, spotify_ids(change.songs)
    copies: dict[str, list[str]] = defaultdict(list)
    for entry in writer.spotify.all_entries(target.spotify_id):
        copies[entry.track.track_id].append(stamp_of(entry))
    if change.sent:
        out = [song for song in change.sent["songs"] if not copies[track_of[song]]]
        if not out:
            let_settle(change)
        _taken_out(writer, change, out, track_of)

    def only_ours(track: str) -> bool:
        """A copy with another date was put back by the person, after they took ours out."""
        return len(copies[track]) == 1 and target.stamps.get(track, "") in ("", *copies[track])

    written = set(target.tracks)
    ours = [song for song in change.songs if track_of.get(song) in written]
    single = [song for song in ours if only_ours(track_of[song])]
    if theirs := sum(bool(copies[track_of[song]]) for song in ours) - len(single):
        change.note = f"You added {theirs} of the songs again yourself, so every copy stays."
    # If a reply is lost, these tell our copy from one that the person has put back.
    target.stamps |= {track_of[song]: copies[track_of[song]][0] for song in single}
    for start in range(0, len(single), BATCH):
        songs = single[start : start + BATCH]
        request = partial(_delete, target.spotify_id, [track_of[song] for song in songs])
        parse(Written, writer.send(change, request, songs=songs))
        _taken_out(writer, change, songs, track_of)
        yield
    leaving = set(change.songs)
    target.songs = [song for song in target.songs if song not in leaving]
    # If one that the person took out comes back, it is their copy.
    gone = {track_of[song] for song in ours if not copies[track_of[song]]}
    target.tracks = [track for track in target.tracks if track not in gone]


def _delete(playlist_id: str, tracks: list[str], api: spotipy.Spotify) -> Any:
    return api.playlist_remove_all_occurrences_of_items(playlist_id, tracks)


@transaction.atomic
def _taken_out(writer: Writer, change: Change, songs: list[int], track_of: dict[int, str]) -> None:
    target, tracks = change.playlist, {track_of[song] for song in songs}
    change.written, change.sent = change.written + songs, None
    target.songs = [song for song in target.songs if song not in songs]
    target.tracks = [track for track in target.tracks if track not in tracks]
    target.stamps = {track: at for track, at in target.stamps.items() if track not in tracks}
    writer.record(change)
    if mirror := target.mirror:
        note_taken_out(mirror, songs, change.refiled() & set(songs))


def reorder(writer: Writer, change: Change) -> Iterator[None]:
    """By moves, so dates added survive. Songs that the person added keep their places."""
    target, track_of = change.playlist, spotify_ids(change.songs)
    let_settle(change)
    wanted = change.details.get("tracks") or [track_of.get(song, "") for song in change.songs]
    ours = set(target.tracks)
    rank = {track: place for place, track in enumerate(wanted) if track in ours}
    while not (yield from _arrange(writer, change, rank)):
        pass
    target.order = change.details["order"]
    target.tracks.sort(key=lambda track: rank.get(track, len(wanted)))


def _arrange(writer: Writer, change: Change, rank: dict[str, int]) -> Generator[None, None, bool]:
    """Moves name places, not songs. So it stops, with False, once the playlist has been edited."""
    target, spotify = change.playlist, writer.spotify
    present = spotify.track_ids(target.spotify_id)
    change.before = change.before or {"order": target.order, "tracks": present}
    copies = Counter(present)
    slots = [place for place, track in enumerate(present) if track in rank and copies[track] == 1]
    goal = list(range(len(present)))
    for slot, place in zip(slots, sorted(slots, key=lambda p: rank[present[p]]), strict=True):
        goal[slot] = place
    snapshot = ""
    for start, length, before in _moves(goal):
        if snapshot and spotify.playlist(target.spotify_id).snapshot_id != snapshot:
            return False
        request = partial(_move, target.spotify_id, start, length, before)
        reply = parse(Written, writer.send(change, request, start=start, before=before))
        snapshot, change.sent = reply.snapshot_id, None
        writer.record(change)
        yield
    return True


def _move(playlist_id: str, start: int, length: int, before: int, api: spotipy.Spotify) -> Any:
    body = {"range_start": start, "range_length": length, "insert_before": before}
    return api._put(f"playlists/{playlist_id}/items", payload=body)


def _moves(goal: list[int]) -> Iterator[tuple[int, int, int]]:
    """(start, length, before) moves that bring the entry now at goal[i] to place i."""
    now = sorted(goal)
    for place, entry in enumerate(goal):
        if (start := now.index(entry, place)) == place:
            continue
        length = 1
        while start + length < len(now) and now[start + length] == goal[place + length]:
            length += 1
        yield start, length, place
        now[place : start + length] = now[start : start + length] + now[place:start]
