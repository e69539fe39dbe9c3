"""Starting, waking and cancelling jobs, and requeueing those that are due or abandoned."""

import logging
from datetime import timedelta
from functools import partial
from typing import Any

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from playlister.celery import app
from playlister.jobs.models import ACTIVE, Job, State

RUN_TASK = "playlister.run_slice"
NUDGE_AGAIN_AFTER = timedelta(seconds=15)

log = logging.getLogger(__name__)


def active_jobs() -> QuerySet[Job]:
    return Job.objects.filter(state__in=ACTIVE)


def latest_job(key: str) -> Job | None:
    return Job.objects.filter(key=key).order_by("pk").last()


@transaction.atomic
def start(kind: str, key: str, user_id: int | None, parent: Job | None = None, **args: Any) -> Job:
    """Queue a job or, if one with this key is active, make sure that it looks again."""
    fields = {"kind": kind, "user_id": user_id, "parent": parent, "args": args}
    job, new = active_jobs().select_for_update().get_or_create(key=key, defaults=fields)
    if new:
        requeue(Job.objects.filter(pk=job.pk), job.pk)
    else:
        wake(job.pk)
    return job


def start_tidying() -> None:
    start("tidy", "tidy", None)


@transaction.atomic
def wake(job_id: int) -> None:
    row = active_jobs().filter(pk=job_id)
    row.update(woken=True)
    requeue(row.filter(state=State.WAITING), job_id)


def cancel(job: Job) -> None:
    """A worker that is running it notices at its next step."""
    active_jobs().filter(Q(pk=job.pk) | Q(parent=job)).update(state=State.CANCELLED)


def requeue(row: QuerySet[Job], job_id: int, **fields: Any) -> None:
    if row.update(state=State.QUEUED, resume_at=timezone.now() + NUDGE_AGAIN_AFTER, **fields):
        transaction.on_commit(partial(_nudge, job_id))


def _nudge(job_id: int) -> None:
    try:
        app.send_task(RUN_TASK, [job_id], retry=False)
    except Exception as problem:  # each broker has errors of its own; the sweep nudges again
        log.warning("Job %s waits for the broker: %s", job_id, type(problem).__name__)


def sweep() -> None:
    due = active_jobs().filter(resume_at__lte=timezone.now())
    for job in due.only("state", "failures"):
        # A job that takes its worker down with it must not be tried without end or pause.
        death = {"failures": job.failures + 1, "problem": ""} if job.state == State.RUNNING else {}
        requeue(due.filter(pk=job.pk, state=job.state), job.pk, **death)
