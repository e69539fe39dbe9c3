"""`playlister worker` and `playlister scheduler`."""

import logging
import os
import sys
import threading
import time
from argparse import Namespace

from celery import beat
from django.conf import settings
from kombu.transport import sqlalchemy

from playlister.celery import app
from playlister.jobs.health import keep_pulse
from playlister.jobs.scheduler import JobScheduler

WORKER_THREADS = 16  # they mostly wait for services
RESTART_SECONDS = 2
POLL_SECONDS = 0.1  # of the SQLite broker; every part of a run waits for it

log = logging.getLogger(__name__)


def broker_is_local() -> bool:
    return settings.CELERY_BROKER_URL.startswith("sqla")


def declare_queue() -> None:
    """Reach the broker, and make its tables if it is a new SQLite file."""
    with app.connection_for_write() as broker:
        broker.ensure_connection(max_retries=0)
        app.amqp.queues[app.conf.task_default_queue].declare(channel=broker.default_channel)


def _end_with_supervisor() -> None:
    """The pipe closes even if the supervisor is killed. Job rows make a hard exit safe."""
    os.read(sys.stdin.fileno(), 1)
    os._exit(1)


def worker(options: Namespace) -> None:
    os.umask(0o077)
    os.environ["CELERY_SKIP_CHECKS"] = "1"  # they would import every view, and scikit-learn too
    if options.supervised:
        os.nice(10)  # it shares this machine with the pages, which must come first
        threading.Thread(target=_end_with_supervisor, daemon=True).start()
    # Set here, since this transport would hand the usual option on to SQLAlchemy, which refuses it.
    sqlalchemy.Transport.polling_interval = POLL_SECONDS
    keep_pulse("worker")
    alone = ("--without-gossip", "--without-mingle", "--without-heartbeat")
    app.start(["--quiet", "worker", "--pool=threads", f"--concurrency={WORKER_THREADS}", *alone])


def scheduler(options: Namespace) -> None:
    """Celery beat. `serve` runs it in a thread, since a process of its own would cost 90 MB."""
    os.umask(0o077)
    keep_pulse("scheduler")
    while True:
        try:
            beat.Service(app, scheduler_cls=JobScheduler).start()
            return
        except Exception:
            log.exception("The scheduler stopped, and is being started again")
            time.sleep(RESTART_SECONDS)
