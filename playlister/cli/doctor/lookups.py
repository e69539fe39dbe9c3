"""Checks of the services that songs are looked up in. Nothing is read from the cache or kept."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from django.conf import settings

from playlister.cli.doctor.findings import Finding, note, of_error, of_fields
from playlister.library import clients
from playlister.library.facts import unasked
from playlister.library.lookups import LOOKUPS, Facts, Lookup
from playlister.library.models import Song
from playlister.library.store import tracks_of
from playlister.sources.errors import SourceError
from playlister.sources.lrclib import find_lyrics
from playlister.sources.records import FEATURE_RANGES, Kind, Track

WELL_KNOWN = Track(
    track_id="4uLU6hMCjMI75M1A2tKUQC",
    title="Never Gonna Give You Up",
    artists=("Rick Astley",),
    artist_ids=("0gxyHStUsqpMadRV0Di1Qt",),
    duration_ms=213_573,
    isrc="GBARL9300135",
)
# So that ListenBrainz is asked even when MusicBrainz has given nothing to ask about.
WELL_KNOWN_MBIDS = {
    "artist_genres": ["db92a151-1ac2-438b-bc43-b82e149ddd50"],
    "recording_genres": ["8f3471b5-7e6a-48da-86a9-c1c07a0f47ae"],
}
FEATURES = [name for name in FEATURE_RANGES if name != "time_signature"]  # ReccoBeats has none
FIELDS = {"identifiers": ["isrc", "artist_ids"], "audio": FEATURES, "audio_by_isrc": FEATURES}
STORED_SONGS = 20
MOST_CALLS = 6  # for each lookup


def check_lookups() -> Iterator[Finding]:
    probes, facts = _probes(), Facts()
    for lookup in LOOKUPS.values():
        subject = clients.SERVICE_NAMES[lookup.service]
        if lookup.name != lookup.service:
            subject += f", {lookup.name.replace('_', ' ')}"
        if lookup.service == "lastfm" and not settings.LASTFM_API_KEY:
            yield note(subject, "not used, since PLAYLISTER_LASTFM_API_KEY is not set")
            continue
        # Most lookups ask for what is not yet known; the rest need earlier answers.
        keys = unasked(lookup, probes, Facts()) or unasked(lookup, probes, facts)
        try:
            yield _probe(subject, lookup, WELL_KNOWN_MBIDS.get(lookup.name, []) + keys, facts)
        except SourceError as error:
            yield of_error(subject, error, lookup.service)
    try:
        yield _probe_lyrics(clients.SERVICE_NAMES["lrclib"])
    except SourceError as error:
        yield of_error(clients.SERVICE_NAMES["lrclib"], error, "lrclib")


def _stored(**conditions: bool) -> list[Track]:
    songs = Song.objects.filter(library__is_demo=False, kind=Kind.TRACK, **conditions)
    return list(tracks_of(songs.order_by("pk")[:STORED_SONGS]).values())


def _probes() -> list[Track]:
    """Each song as Spotify gives it, and as the barest files do, so that every lookup is needed."""
    bare = [replace(track, features={}, genres=()) for track in (WELL_KNOWN, *_stored())]
    return [
        *bare,
        *(replace(track, artist_ids=()) for track in bare),
        *(replace(track, artist_ids=(), track_id="") for track in bare),
    ]


def _probe(subject: str, lookup: Lookup, keys: list[str], facts: Facts) -> Finding:
    service, keys = clients.service(lookup.service), keys[: MOST_CALLS * lookup.batch]
    for start in range(0, len(keys), lookup.batch):
        batch = keys[start : start + lookup.batch]
        answers = lookup.fetch(service, batch)
        if hits := {key: answers[key] for key in batch if _says_something(answers.get(key))}:
            facts[lookup.name] |= hits
            missing = [
                name
                for name in FIELDS.get(lookup.name, [])
                if not any(_says_something(hit.get(name)) for hit in hits.values())
            ]
            return of_fields(subject, missing)
    return _unproved(subject, len(keys), "Organize a library")


def _probe_lyrics(subject: str) -> Finding:
    """Only a person who has switched lyrics on has agreed to have their titles sent there."""
    tracks = [WELL_KNOWN, *_stored(library__fetches_lyrics=True)][:MOST_CALLS]
    service = clients.service("lrclib")
    for track in tracks:
        if (found := find_lyrics(service, track)) and not found.instrumental:
            return of_fields(subject, [] if found.text else ["lyrics"], needed=["lyrics"])
    return _unproved(subject, len(tracks), "Switch lyrics on for a library")


def _unproved(subject: str, asked: int, remedy: str) -> Finding:
    text = f"it answers, but knew none of {asked} asked, which does not prove the reply's shape"
    return note(subject, text, f"{remedy}, and run this again to ask about its songs.")


def _says_something(value: Any) -> bool:
    if isinstance(value, Mapping):
        return any(map(_says_something, value.values()))
    return value not in (None, "", [])
