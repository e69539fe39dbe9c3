"""Runs one slice of a job in a worker: claim it, step it, and put it back."""

import logging
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from datetime import timedelta
from typing import Any

from celery.signals import worker_shutting_down
from django.conf import settings
from django.db import DatabaseError, InterfaceError, connection, transaction
from django.db.models import F, Q
from django.utils import timezone
from django.utils.module_loading import import_string

from playlister.celery import app
from playlister.jobs import queue
from playlister.jobs.models import Job, State
from playlister.jobs.steps import Handler, Lost, Wait, held
from playlister.sources.errors import Problem, Refused, Throttled, Unavailable

SLICE_SECONDS = 10
LEASE = timedelta(seconds=30)
MOST_FAILURES = 7  # the waits between them double from 2 s, so an outage of two minutes is borne
LONGEST_BACKOFF = 600  # for a persistent job, which goes on past that

log = logging.getLogger(__name__)
_stopping = threading.Event()
_job_name = ContextVar("job_name", default="")
_plain_record = logging.getLogRecordFactory()


def _named_record(*args: Any, **kwargs: Any) -> logging.LogRecord:
    """Whatever is logged while a job runs, by any library, begins with the job's name."""
    record = _plain_record(*args, **kwargs)
    if name := _job_name.get():
        record.msg = f"{name.replace('%', '%%') if record.args else name}: {record.msg}"
    return record


logging.setLogRecordFactory(_named_record)


@worker_shutting_down.connect
def _end_slices_early(**_: object) -> None:
    _stopping.set()


@app.task(name=queue.RUN_TASK)
def run_slice(job_id: int) -> None:
    if not (job := _claim(job_id)):
        return
    named = _job_name.set(f"Job {job.pk} ({job.key})")
    try:
        _run(job)
    except Exception as error:  # Celery logs it, once the name is gone
        error.add_note(_job_name.get())
        raise
    finally:
        _job_name.reset(named)


def _handler(job: Job) -> Handler:
    handler: Handler = import_string(settings.JOB_HANDLERS[job.kind])
    return handler


def _is_hopeless(job: Job) -> bool:
    if job.failures < MOST_FAILURES:
        return False
    persists = getattr(_handler(job), "persists", None)
    return not (persists and persists(job))


def _back_off(job: Job, problem: Problem) -> None:
    _pause(job, 0 if _is_hopeless(job) else min(2**job.failures, LONGEST_BACKOFF), problem)


def _run(job: Job) -> None:
    if _is_hopeless(job):
        _end(job, State.FAILED, job.problem or Problem.INTERNAL)
        return
    if job.failures >= MOST_FAILURES and not job.problem:  # its worker has died yet again
        _back_off(job, Problem.INTERNAL)
        return
    try:
        with _heartbeat(job):
            finished = _step(job)
    except Lost:
        pass
    except Wait as wait:
        job.failures = min(job.failures, MOST_FAILURES - 1)  # or it would pass for a death
        _pause(job, wait.seconds)
    except Throttled as throttled:
        _pause(job, throttled.seconds, throttled.problem)
    except Unavailable as error:
        log.warning("interrupted: %s", error)
        job.failures += 1
        _back_off(job, error.problem)
    except (DatabaseError, InterfaceError, OSError) as error:
        log.warning("interrupted: %s", error)
        # The checkpoint in memory may tell of work that has just been rolled back.
        if not (stored := held(job).first()):
            return
        stored.failures += 1
        _back_off(stored, Problem.INTERNAL)
    except Refused as refusal:
        log.warning("refused: %s", refusal)
        _end(job, State.FAILED, refusal.problem)
    except Exception:
        log.exception("failed")
        _end(job, State.FAILED, Problem.INTERNAL)
    else:
        if finished:
            _end(job, State.DONE)
        else:
            queue.requeue(held(job), job.pk)


@transaction.atomic
def _claim(job_id: int) -> Job | None:
    claimed = Job.objects.filter(pk=job_id, state=State.QUEUED).update(
        state=State.RUNNING, claims=F("claims") + 1, woken=False, resume_at=timezone.now() + LEASE
    )
    return Job.objects.get(pk=job_id) if claimed else None


@contextmanager
def _heartbeat(job: Job) -> Iterator[None]:
    """Renew the lease, since one step of analysis can outlast it."""
    over = threading.Event()

    def renew() -> None:
        while not over.wait(LEASE.total_seconds() / 4):
            with suppress(DatabaseError):
                held(job).update(resume_at=timezone.now() + LEASE)
            connection.close()

    threading.Thread(target=renew, daemon=True).start()
    try:
        yield
    finally:
        over.set()


def _step(job: Job) -> bool:
    """Step the job until it is finished (True) or its slice is over."""
    deadline = None
    for progress in _handler(job)(job):
        job.failures = 0
        if not held(job).update(
            checkpoint=job.checkpoint, failures=0, problem="", **progress._asdict()
        ):
            raise Lost
        # The clock starts after the first step, which pays for loading the job's state.
        if _stopping.is_set() or (deadline and time.monotonic() > deadline):
            return False
        deadline = deadline or time.monotonic() + SLICE_SECONDS
    return True


def _pause(job: Job, seconds: float, problem: str = "") -> None:
    fields = {"checkpoint": job.checkpoint, "failures": job.failures, "problem": problem}
    resume_at = timezone.now() + timedelta(seconds=seconds)
    if not held(job).filter(woken=False).update(state=State.WAITING, resume_at=resume_at, **fields):
        queue.requeue(held(job), job.pk, **fields)


def _end(job: Job, state: State, problem: str = "") -> None:
    """News that came while it ran, such as a new sign-in, may also undo its failure."""
    row = held(job).filter(woken=False)
    if not row.update(state=state, problem=problem, checkpoint=job.checkpoint, seconds_left=0):
        queue.requeue(held(job), job.pk, checkpoint=job.checkpoint)
        return
    queue.active_jobs().filter(parent=job).update(state=State.CANCELLED)
    if job.parent_id:
        # Jobs that are backing off from a service have no use for the news.
        idle = Q(parent=job.parent_id, state=State.WAITING, problem="")
        # A lookup that is running may have just seen this one unfinished, and be about to wait.
        idle |= Q(parent=job.parent_id, state=State.RUNNING, kind=job.kind)
        for job_id in Job.objects.filter(Q(pk=job.parent_id) | idle).values_list("pk", flat=True):
            queue.wake(job_id)
