"""Whether jobs are being picked up, told from the database alone, which every process shares."""

import threading
import time
from contextlib import suppress
from datetime import timedelta
from typing import NoReturn

from django.db import DatabaseError, connection
from django.utils import timezone

from playlister.jobs.models import Job, Pace, State

PARTS = ("worker", "scheduler")
PULSE_SECONDS = 15
SILENT_TOO_LONG = timedelta(seconds=3 * PULSE_SECONDS)
UNCLAIMED_TOO_LONG = timedelta(minutes=1)  # several slices, so a busy worker is not taken for none


def _name(part: str) -> str:
    """A pulse is kept as a pace, whose `next_at` is the latest that the next one may come."""
    return f"pulse of the {part}"


def record_pulse(part: str) -> None:
    due = timezone.now() + SILENT_TOO_LONG
    Pace.objects.update_or_create(service=_name(part), defaults={"next_at": due})


def keep_pulse(part: str) -> None:
    def beat() -> NoReturn:
        while True:
            with suppress(DatabaseError):
                record_pulse(part)
            connection.close()
            time.sleep(PULSE_SECONDS)

    threading.Thread(target=beat, daemon=True).start()


def is_running(part: str) -> bool:
    return Pace.objects.filter(service=_name(part), next_at__gt=timezone.now()).exists()


def unclaimed_jobs() -> int:
    """These show up a worker that runs, but listens to another broker or to none."""
    before = timezone.now() - UNCLAIMED_TOO_LONG
    return Job.objects.filter(state=State.QUEUED, claims=0, created_at__lt=before).count()
