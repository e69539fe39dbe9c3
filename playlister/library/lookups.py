"""What can be looked up about a song, and how the answers fill it in.

Each answer is kept under the very id that was asked for, and they are joined only here. So a file
that pairs an id with a wrong ISRC can mislead nobody but its owner.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from playlister.sources import lastfm, listenbrainz, musicbrainz, reccobeats
from playlister.sources.http import Service
from playlister.sources.records import Track

ARTISTS_A_SONG = 2  # later names are guests, and say little about the song
GENRES_AN_ARTIST = 8
SAME_LENGTH_MS = 3000
LONGEST_NAME = 200


class Facts(defaultdict[str, dict[str, Any]]):
    """Answers by lookup and id. None is a miss; an id that is absent has not been asked for."""

    def __init__(self) -> None:
        super().__init__(dict)

    def missed(self, lookup: str, key: str) -> bool:
        return key in self[lookup] and not self[lookup][key]


@dataclass(frozen=True)
class Lookup:
    name: str
    service: str
    batch: int
    fetch: Callable[[Service, list[str]], Mapping[str, Any]]
    keys: Callable[[Track, Facts], Iterable[str]]  # what a song needs asked, given what is known
    follow_ups: float = 0  # calls that each call leads to, for the estimate of time left


def _isrc(track: Track, facts: Facts) -> str:
    return track.isrc or (facts["identifiers"].get(track.track_id) or {}).get("isrc", "")


def _artist_ids(track: Track, facts: Facts) -> list[str]:
    found = (facts["identifiers"].get(track.track_id) or {}).get("artist_ids", ())
    return list(track.artist_ids or found)[:ARTISTS_A_SONG]


def _lead(track: Track) -> list[str]:
    return [name.casefold() for name in track.artists[:1] if len(name) <= LONGEST_NAME]


def _artist_mbids(track: Track, facts: Facts) -> list[str]:
    if ids := _artist_ids(track, facts):
        return [mbid for each in ids if (mbid := facts["artist"].get(each))]
    return [mbid for name in _lead(track) if (mbid := facts["artist_named"].get(name))]


def _artist_genres(track: Track, facts: Facts) -> list[str]:
    each = (facts["artist_genres"].get(mbid) or [] for mbid in _artist_mbids(track, facts))
    return [genre for genres in each for genre in genres[:GENRES_AN_ARTIST]]


def _recording_mbids(track: Track, facts: Facts) -> list[str]:
    """Of the recordings that share the ISRC, one of the song's length or, failing that, of none."""
    lengths: dict[str, int | None] = facts["recording"].get(_isrc(track, facts)) or {}
    gaps = sorted(
        (abs(length - track.duration_ms) if length and track.duration_ms else SAME_LENGTH_MS, mbid)
        for mbid, length in lengths.items()
    )
    return [mbid for gap, mbid in gaps[:1] if gap <= SAME_LENGTH_MS]


def _unidentified(track: Track, facts: Facts) -> list[str]:
    complete = track.artist_ids or (track.genres and track.features)
    return [] if complete else [track.track_id]


def _isrc_to_retry(track: Track, facts: Facts) -> list[str]:
    retry = not track.track_id or facts.missed("audio", track.track_id)
    return [_isrc(track, facts)] if retry and not track.features else []


def _if_untagged(keys: Callable[[Track, Facts], list[str]]) -> Callable[[Track, Facts], list[str]]:
    return lambda track, facts: [] if track.genres else keys(track, facts)


# In order: each lookup's keys come from the song and from the lookups before it.
LOOKUPS = {
    lookup.name: lookup
    for lookup in (
        Lookup(
            "identifiers", "reccobeats", reccobeats.BATCH, reccobeats.identifiers, _unidentified
        ),
        Lookup(
            "audio",
            "reccobeats",
            reccobeats.BATCH,
            reccobeats.features_by_id,
            lambda track, _: [] if track.features else [track.track_id],
            follow_ups=0.2,
        ),
        Lookup(
            "audio_by_isrc",
            "reccobeats",
            reccobeats.BATCH,
            reccobeats.features_by_isrc,
            _isrc_to_retry,
        ),
        Lookup(
            "artist",
            "musicbrainz",
            musicbrainz.BATCH,
            musicbrainz.artists_by_spotify_id,
            _if_untagged(_artist_ids),
            follow_ups=0.55,
        ),
        Lookup(
            "artist_named",
            "musicbrainz",
            musicbrainz.NAME_BATCH,
            musicbrainz.artists_by_name,
            _if_untagged(lambda track, facts: [] if _artist_ids(track, facts) else _lead(track)),
            follow_ups=0.1,
        ),
        Lookup(
            "artist_genres",
            "listenbrainz",
            listenbrainz.ARTIST_BATCH,
            listenbrainz.artist_genres,
            _if_untagged(_artist_mbids),
        ),
        Lookup(
            "recording",
            "musicbrainz",
            musicbrainz.BATCH,
            musicbrainz.recordings_by_isrc,
            _if_untagged(lambda track, facts: [_isrc(track, facts)]),
            follow_ups=0.05,
        ),
        Lookup(
            "recording_genres",
            "listenbrainz",
            listenbrainz.RECORDING_BATCH,
            listenbrainz.recording_genres,
            _if_untagged(_recording_mbids),
        ),
        Lookup(
            "lastfm",
            "lastfm",
            1,
            lastfm.artist_tags,
            _if_untagged(lambda track, facts: [] if _artist_genres(track, facts) else _lead(track)),
        ),
    )
}


def _genres(track: Track, facts: Facts) -> tuple[str, ...]:
    recorded: dict[str, list[str]] = next(
        (facts["recording_genres"].get(mbid) or {} for mbid in _recording_mbids(track, facts)), {}
    )
    artists = (
        _artist_genres(track, facts)
        or recorded.get("artists")
        or [tag for name in _lead(track) for tag in facts["lastfm"].get(name) or ()]
    )
    return (*recorded.get("song", [])[:GENRES_AN_ARTIST], *artists[: 2 * GENRES_AN_ARTIST])


def filled_in(track: Track, facts: Facts) -> Track:
    """The song with what has been looked up. What its own file said comes first."""
    isrc = _isrc(track, facts)
    features = facts["audio"].get(track.track_id) or facts["audio_by_isrc"].get(isrc) or {}
    genres = track.genres or _genres(track, facts)
    return replace(track, isrc=isrc, features=track.features or features, genres=genres)
