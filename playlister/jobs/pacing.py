"""Keeps the calls to each service apart, across all workers, and honours its "wait"."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta

from django.conf import settings
from django.db import DatabaseError, transaction
from django.utils import timezone

from playlister.jobs.models import Pace
from playlister.sources.errors import Problem, Throttled

# MusicBrainz and ListenBrainz count against one limit for each IP address.
SHARED_LIMITS = {"musicbrainz": "brainz", "listenbrainz": "brainz"}
# Breaking that limit can mean a ban, so most of the interval must also pass after each reply:
# the gap then holds even if a request left late.
BRAINZ_REST = 5 / 6
SPEED_UPS = {"lastfm": 4, "lrclib": 1.6}  # LRCLIB allows about 90 calls a minute

# By service, each "wait" that the database has not yet taken, as when the disk is full.
_unstored: dict[str, tuple[datetime, bool]] = {}


def limit_of(service: str) -> str:
    return SHARED_LIMITS.get(service, service)


def interval(service: str) -> float:
    if service in ("spotify", "spotify_accounts"):
        return 1 / float(settings.SPOTIFY_CALLS_PER_SECOND)
    return float(settings.LOOKUP_INTERVAL) / SPEED_UPS.get(service, 1)


def current_block(service: str) -> Throttled | None:
    pace = Pace.objects.filter(service=limit_of(service)).first()
    return _block_of(pace) if pace else None


def _block_of(pace: Pace) -> Throttled | None:
    seconds = (pace.blocked_until - timezone.now()).total_seconds()
    return Throttled(seconds, quota=pace.quota) if seconds > 0 else None


def block(service: str, throttled: Throttled) -> None:
    until = timezone.now() + timedelta(seconds=throttled.seconds)
    _store_block(service, until, throttled.problem is Problem.QUOTA)


def _store_block(service: str, until: datetime, quota: bool) -> None:
    try:
        Pace.objects.get_or_create(service=limit_of(service))
        row = Pace.objects.filter(service=limit_of(service), blocked_until__lt=until)
        row.update(blocked_until=until, quota=quota)
    except DatabaseError:
        _unstored[limit_of(service)] = until, quota
        raise


@transaction.atomic
def _take_turn(service: str) -> float:
    """Take the turn if it has come, or else say how many seconds away it is."""
    pace, _ = Pace.objects.select_for_update().get_or_create(service=limit_of(service))
    if blocked := _block_of(pace):
        raise blocked
    now = timezone.now()  # read under the lock, which may have been slow to get
    if pace.next_at > now:
        return (pace.next_at - now).total_seconds()
    pace.next_at = now + timedelta(seconds=interval(service))
    pace.save(update_fields=["next_at"])
    return 0


@contextmanager
def turn(service: str) -> Iterator[None]:
    if unstored := _unstored.pop(limit_of(service), None):
        _store_block(service, *unstored)
    while wait := _take_turn(service):
        time.sleep(wait)
    try:
        yield
    except Throttled as throttled:
        block(service, throttled)
        raise
    finally:
        if service in SHARED_LIMITS:
            rested = timezone.now() + timedelta(seconds=interval(service) * BRAINZ_REST)
            row = Pace.objects.filter(service=limit_of(service), next_at__lt=rested)
            row.update(next_at=rested)
