"""The cache of lookups. It holds only what services said, misses too, until it expires."""

from collections.abc import Container, Mapping, Sequence
from datetime import timedelta
from typing import Any

from django.utils import timezone

from playlister.library.lookups import LOOKUPS, Facts, Lookup
from playlister.library.models import Fact, digest
from playlister.library.store import LONGEST_LIST
from playlister.sources.records import Kind, Track

KEEP_ANSWERS = timedelta(days=90)
KEEP_MISSES = timedelta(days=14)  # new releases reach these services within weeks


def _key(lookup: Lookup, key: str) -> str:
    return digest(f"{lookup.name} {key}")


def unasked(lookup: Lookup, tracks: Sequence[Track], facts: Facts) -> list[str]:
    known = facts[lookup.name]
    keys = (
        key for track in tracks if track.kind is Kind.TRACK for key in lookup.keys(track, facts)
    )
    return [key for key in dict.fromkeys(keys) if key and key not in known]


def recall(lookup: Lookup, keys: list[str], facts: Facts) -> None:
    """Add what the cache holds for these keys to `facts`."""
    fresh = Fact.objects.filter(expires_at__gt=timezone.now()).values_list("key", "value")
    for start in range(0, len(keys), LONGEST_LIST):
        asked = {_key(lookup, key): key for key in keys[start : start + LONGEST_LIST]}
        facts[lookup.name] |= {asked[key]: value for key, value in fresh.filter(key__in=asked)}


def facts_about(tracks: Sequence[Track], lookups: Container[str] = LOOKUPS) -> Facts:
    facts = Facts()
    for lookup in LOOKUPS.values():
        if lookup.name in lookups:
            recall(lookup, unasked(lookup, tracks, facts), facts)
    return facts


def remember(lookup: Lookup, keys: list[str], answers: Mapping[str, Any], facts: Facts) -> None:
    values = {key: answers.get(key) or None for key in sorted(keys)}
    now = timezone.now()
    Fact.objects.bulk_create(
        (
            Fact(_key(lookup, key), value, now + (KEEP_ANSWERS if value else KEEP_MISSES))
            for key, value in values.items()
        ),
        update_conflicts=True,
        unique_fields=["key"],
        update_fields=["value", "expires_at"],
    )
    facts[lookup.name] |= values
