"""How a job's handler talks to the runner.

A handler is a generator that takes the job and yields after each step. The runner may drop it at
any yield and call it again later, so it reads its place from the database or `job.checkpoint`.
A yield clears the count of failures, so it must follow real progress.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from django.db.models import QuerySet

from playlister.jobs.models import Job, State


class Progress(NamedTuple):
    done: int = 0
    total: int = 0
    seconds_left: float = 0


Steps = Iterator[Progress]
Handler = Callable[[Job], Steps]


def persistent(when: Callable[[Job], bool] = lambda job: True) -> Callable[[Handler], Handler]:
    """Marks a handler whose jobs outlast any outage, where others fail after a few minutes."""

    def mark(handler: Handler) -> Handler:
        vars(handler)["persists"] = when
        return handler

    return mark


class Wait(Exception):
    """Frees the worker. The handler is called again after this long, or sooner if woken."""

    def __init__(self, seconds: float) -> None:
        self.seconds = seconds


class Lost(Exception):
    """The job was cancelled, or has passed to another worker."""


def held(job: Job) -> QuerySet[Job]:
    """The job's row, for as long as this worker's claim on it stands."""
    return Job.objects.filter(pk=job.pk, state=State.RUNNING, claims=job.claims)


def save_checkpoint(job: Job) -> None:
    """Inside a transaction, this also undoes the work of a job that has been lost."""
    if not held(job).update(checkpoint=job.checkpoint):
        raise Lost
