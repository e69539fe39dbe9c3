"""Deletes what has expired."""

from datetime import timedelta

from django.contrib.sessions.backends.db import SessionStore
from django.utils import timezone

from playlister.jobs.models import ACTIVE, Job
from playlister.jobs.steps import Progress, Steps
from playlister.library.models import Fact

KEEP_JOBS = timedelta(days=30)


def tidy(job: Job) -> Steps:
    now = timezone.now()
    Fact.objects.filter(expires_at__lt=now).delete()
    Job.objects.filter(parent=None, created_at__lt=now - KEEP_JOBS).exclude(
        state__in=ACTIVE
    ).delete()
    SessionStore.clear_expired()
    yield Progress(1, 1)
