"""Writes to the songs of a playlist that Playlister made. Each yields after every request."""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from typing import Any

import spotipy

from playlister.library.matching import match_songs, spotify_ids
from playlister.library.models import Song
from playlister.library.recordings import Held, Recordings
from playlister.library.store import tracks_of
from playlister.publishing.journal import Writer, let_settle
from playlister.publishing.models import Change
from playlister.sources.errors import Refused
from playlister.sources.http import parse
from playlister.sources.records import Track
from playlister.sources.spotify_shapes import Written

BATCH = 100
SEARCH_BUDGET = 200  # a save; about 400 look-ups have been seen to cost an app its day's quota
MOST_REFUSED = 10  # a playlist; beyond that the fault is hardly with the songs


def _post(playlist_id: str, tracks: list[str], api: spotipy.Spotify) -> Any:
    # spotipy's own method sends a body that Spotify does not document.
    uris = [f"spotify:track:{track}" for track in tracks]
    return api._post(f"playlists/{playlist_id}/items", payload={"uris": uris})


def match(writer: Writer, change: Change) -> Iterator[None]:
    save = change.approval
    for calls in match_songs(writer.spotify, change.songs, SEARCH_BUDGET - save.searches):
        save.searches += calls
        save.save(update_fields=["searches"])
        yield


def add(writer: Writer, change: Change) -> Iterator[None]:
    yield from match(writer, change)
    made, track_of = change.playlist, spotify_ids(change.songs)
    if change.on_untouched_playlist and not change.sent:
        present = list(made.tracks)
    else:
        there = writer.spotify.tracks(made.spotify_id)
        present = [track.track_id for track in there]
        if (sent := change.sent) and _arrived(sent, there):
            _added(writer, change, sent["songs"], sent["tracks"])
        let_settle(change)

    while todo := _to_add(change, track_of, present):
        batch = dict(list(todo.items())[: change.details.get("batch", BATCH)])
        tracks, songs = list(batch), list(batch.values())
        try:
            request = partial(_post, made.spotify_id, tracks)
            parse(Written, writer.send(change, request, songs=songs, tracks=tracks))
        except Refused as refusal:
            if refusal.status != 400 or len(change.missed) >= MOST_REFUSED:
                raise
            # One unknown id, as an old file may hold, fails its whole batch. Halving finds it.
            change.details["batch"], change.sent = len(songs) // 2 or BATCH, None
            change.missed += songs if len(songs) == 1 else []
            writer.record(change)
        else:
            present += tracks
            _added(writer, change, songs, tracks)
        yield

    change.missed += [song for song in change.songs if not track_of.get(song)]
    # A song that the budget did not reach stays in the difference, for the next save to search.
    made.songs = list(dict.fromkeys(made.songs + [s for s in change.songs if s in track_of]))


def _arrived(sent: dict[str, Any], there: list[Track]) -> bool:
    """A batch goes in whole or not at all, but the person may have edited the playlist since."""
    if sent.get("turned_down") and len(sent["songs"]) == 1:
        return False  # if the song is there, they put it there
    ids = {track.track_id for track in there}
    # Spotify may show a song under another id than it was sent with.
    recordings = Recordings(Held(0, track, None) for track in there)
    songs = tracks_of(Song.objects.filter(pk__in=sent["songs"]))
    pairs = zip(sent["songs"], sent["tracks"], strict=True)
    found = sum(track in ids or bool(recordings.find(songs[song])) for song, track in pairs)
    return 2 * found > len(songs)


def _to_add(change: Change, track_of: dict[int, str], present: list[str]) -> dict[str, int]:
    settled, there = {*change.written, *change.missed}, {"", *present}
    songs = (song for song in change.songs if song not in settled)
    return {track_of[song]: song for song in songs if track_of.get(song, "") not in there}


def _added(writer: Writer, change: Change, songs: list[int], tracks: list[str]) -> None:
    change.written, change.sent = change.written + songs, None
    change.playlist.songs += songs
    change.playlist.tracks += tracks
    writer.record(change)


def take_out(writer: Writer, change: Change) -> Iterator[None]:
    """Spotify takes out every copy, so a song that the person has added again must stay."""
    made, track_of = change.playlist, spotify_ids(change.songs)
    copies = Counter(writer.spotify.track_ids(made.spotify_id))
    if change.sent:
        out = [song for song in change.sent["songs"] if not copies[track_of[song]]]
        _taken_out(writer, change, out, track_of)
    ours = [song for song in change.songs if track_of.get(song) in made.tracks]
    single = [song for song in ours if copies[track_of[song]] == 1]
    if doubled := sum(copies[track_of[song]] > 1 for song in ours):
        change.note = f"You added {doubled} of the songs again yourself, so both copies stay."
    for start in range(0, len(single), BATCH):
        songs = single[start : start + BATCH]
        request = partial(_delete, made.spotify_id, [track_of[song] for song in songs])
        parse(Written, writer.send(change, request, songs=songs))
        _taken_out(writer, change, songs, track_of)
        yield
    leaving = set(change.songs)
    made.songs = [song for song in made.songs if song not in leaving]
    # If one that the person took out comes back, it is their copy.
    gone = {track_of[song] for song in ours if not copies[track_of[song]]}
    made.tracks = [track for track in made.tracks if track not in gone]


def _delete(playlist_id: str, tracks: list[str], api: spotipy.Spotify) -> Any:
    return api.playlist_remove_all_occurrences_of_items(playlist_id, tracks)


def _taken_out(writer: Writer, change: Change, songs: list[int], track_of: dict[int, str]) -> None:
    made, tracks = change.playlist, {track_of[song] for song in songs}
    change.written, change.sent = change.written + songs, None
    made.songs = [song for song in made.songs if song not in songs]
    made.tracks = [track for track in made.tracks if track not in tracks]
    writer.record(change)


def reorder(writer: Writer, change: Change) -> Iterator[None]:
    """By moves, so dates added survive. Songs that the person added keep their places."""
    made, track_of = change.playlist, spotify_ids(change.songs)
    present = writer.spotify.track_ids(made.spotify_id)
    change.before = change.before or {"order": made.order, "tracks": present}
    wanted = change.details.get("tracks") or [track_of.get(song, "") for song in change.songs]
    ours = set(made.tracks)
    rank = {track: place for place, track in enumerate(wanted) if track in ours}
    slots = [place for place, track in enumerate(present) if track in rank]
    goal = list(range(len(present)))
    for slot, place in zip(slots, sorted(slots, key=lambda p: rank[present[p]]), strict=True):
        goal[slot] = place
    for start, length, before in _moves(goal):
        request = partial(_move, made.spotify_id, start, length, before)
        parse(Written, writer.send(change, request, start=start, before=before))
        yield
    made.order = change.details["order"]
    made.tracks.sort(key=lambda track: rank.get(track, len(wanted)))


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
