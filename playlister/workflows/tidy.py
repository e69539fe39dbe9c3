"""Deletes what has expired, and restarts any autopilot that has failed."""

from datetime import datetime, timedelta

from django.contrib.sessions.backends.db import SessionStore
from django.utils import timezone

from playlister.jobs.models import ACTIVE, Job
from playlister.jobs.steps import Progress, Steps
from playlister.library.models import Fact, Library, Origin, Playlist, SongLyrics
from playlister.plans.memory import release_memory
from playlister.plans.models import Autopilot
from playlister.workflows.library_jobs import AUTOPILOT, learn_again

KEEP_JOBS = timedelta(days=30)
KEEP_FOLLOWED = timedelta(days=90)
KEEP_LYRICS = timedelta(days=365)


def tidy(job: Job) -> Steps:
    now = timezone.now()
    Fact.objects.filter(expires_at__lt=now).delete()
    old_jobs = Job.objects.filter(parent=None, created_at__lt=now - KEEP_JOBS)
    old_jobs.exclude(state__in=ACTIVE).delete()
    SessionStore.clear_expired()
    _expire_outside_data(now)
    release_memory()
    for pilot in Autopilot.objects.exclude(hours=None).select_related("library"):
        AUTOPILOT.start(pilot.library)
    yield Progress(1, 1)


def _expire_outside_data(now: datetime) -> None:
    """A followed playlist that has a plan stays, since the plan holds the person's edits."""
    followed = Playlist.objects.filter(
        origin=Origin.FOLLOWED, plan=None, read_at__lt=now - KEEP_FOLLOWED
    )
    fetched = SongLyrics.objects.filter(asked_at__lt=now - KEEP_LYRICS)
    touched = {
        *followed.values_list("library", flat=True),
        *fetched.values_list("song__library", flat=True),
    }
    followed.delete()
    fetched.delete()
    for library in Library.objects.filter(pk__in=touched):
        learn_again(library, songs_changed=True)
