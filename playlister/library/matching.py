"""Finds the Spotify id of songs that a file gave without one."""

import re
from collections.abc import Iterator, Sequence

from playlister.library.models import Song
from playlister.library.store import tracks_of
from playlister.sources.errors import Refused
from playlister.sources.records import Track, fold
from playlister.sources.spotify import Spotify

SAME_LENGTH_MS = 5000  # other services round lengths, and trim silence differently
LONGEST_TERM = 100


def spotify_ids(song_ids: Sequence[int]) -> dict[int, str]:
    """Empty for a song that a search did not find. One not yet searched for is left out."""
    songs = Song.objects.only("track_id", "matched_id").in_bulk(song_ids)
    return {pk: s.spotify_id for pk, s in songs.items() if s.track_id or s.matched_id is not None}


def match_songs(spotify: Spotify, song_ids: Sequence[int], budget: int) -> Iterator[int]:
    """Search for the songs that need it, within a budget of calls. Yields each one's calls."""
    unsearched = Song.objects.filter(pk__in=song_ids, track_id="", matched_id=None).order_by("pk")
    for pk, track in tracks_of(unsearched).items():
        queries = _queries(track)
        if len(queries) > budget:
            return
        found, calls = "", 0
        while queries and not found:
            found, calls = _search(spotify, queries.pop(0), track), calls + 1
        Song.objects.filter(pk=pk).update(matched_id=found)
        budget -= calls
        yield calls


def _queries(track: Track) -> list[str]:
    def quoted(text: str) -> str:
        """Spotify's search has no escape for a quotation mark."""
        return '"' + max(re.split(r'["\\]', text), key=len).strip()[:LONGEST_TERM] + '"'

    queries = [f"isrc:{track.isrc}"] if track.isrc else []
    if track.title and track.artists:
        queries.append(f"track:{quoted(track.title)} artist:{quoted(track.artists[0])}")
    return queries


def _search(spotify: Spotify, query: str, track: Track) -> str:
    try:
        hits = [hit for hit in spotify.search(query) if _is_same(track, hit)]
    except Refused as refusal:
        if refusal.status != 400:  # else it is this query that Spotify dislikes
            raise
        return ""
    hits.sort(key=lambda hit: fold(hit.album) != fold(track.album))
    return hits[0].track_id if hits else ""


def _is_same(track: Track, hit: Track) -> bool:
    """Strict, since a cover version in a playlist is worse than a song listed as missing."""
    if track.isrc and track.isrc == hit.isrc:
        return True
    lengths = track.duration_ms and hit.duration_ms and abs(track.duration_ms - hit.duration_ms)
    same_artist = not set(map(fold, track.artists[:1])).isdisjoint(map(fold, hit.artists))
    return fold(track.title) == fold(hit.title) and same_artist and (lengths or 0) <= SAME_LENGTH_MS
