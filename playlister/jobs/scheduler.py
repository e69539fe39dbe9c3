"""Celery beat, made to requeue jobs itself, so that no message is needed to recover from a loss."""

import logging
import time
from typing import Any

from celery.beat import Scheduler
from django.db import DatabaseError, connection

from playlister.jobs import queue

SWEEP_SECONDS = 0.5
TIDY_SECONDS = 6 * 3600
FIRST_TIDY_SECONDS = 600  # keeps the worker idle, and small, just after a start

log = logging.getLogger(__name__)


class JobScheduler(Scheduler):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._tidy_at = time.monotonic() + FIRST_TIDY_SECONDS

    def tick(self, *args: Any, **kwargs: Any) -> float:
        try:
            queue.sweep()
            if time.monotonic() > self._tidy_at:
                queue.start_tidying()
                self._tidy_at = time.monotonic() + TIDY_SECONDS
        except DatabaseError as problem:
            log.warning("The scheduler waits for the database: %s", problem)
            connection.close()
        return min(super().tick(*args, **kwargs), SWEEP_SECONDS)
