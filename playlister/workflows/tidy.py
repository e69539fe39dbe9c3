"""Deletes what has expired, and restarts any autopilot that has failed."""

from datetime import timedelta

from django.contrib.sessions.backends.db import SessionStore
from django.utils import timezone

from playlister.jobs.models import ACTIVE, Job
from playlister.jobs.steps import Progress, Steps
from playlister.library.models import Fact
from playlister.plans.models import Autopilot
from playlister.workflows.library_jobs import AUTOPILOT

KEEP_JOBS = timedelta(days=30)


def tidy(job: Job) -> Steps:
    now = timezone.now()
    Fact.objects.filter(expires_at__lt=now).delete()
    Job.objects.filter(parent=None, created_at__lt=now - KEEP_JOBS).exclude(
        state__in=ACTIVE
    ).delete()
    SessionStore.clear_expired()
    for pilot in Autopilot.objects.exclude(hours=None).select_related("library"):
        AUTOPILOT.start(pilot.library)
    yield Progress(1, 1)
