"""`playlister worker` and `playlister scheduler`."""

import os
import sys
import threading
from argparse import Namespace

from playlister.celery import app

WORKER_THREADS = 16  # they mostly wait for services


def _prepare(options: Namespace) -> None:
    os.environ["CELERY_SKIP_CHECKS"] = "1"  # they would import every view, and scikit-learn too
    if options.supervised:
        os.nice(10)  # it shares this machine with the pages, which must come first
        threading.Thread(target=_end_with_supervisor, daemon=True).start()


def _end_with_supervisor() -> None:
    """The pipe closes even if the supervisor is killed. Job rows make a hard exit safe."""
    os.read(sys.stdin.fileno(), 1)
    os._exit(1)


def worker(options: Namespace) -> None:
    _prepare(options)
    alone = ("--without-gossip", "--without-mingle", "--without-heartbeat")
    app.start(["--quiet", "worker", "--pool=threads", f"--concurrency={WORKER_THREADS}", *alone])


def scheduler(options: Namespace) -> None:
    _prepare(options)
    app.start(["--quiet", "beat", "--scheduler=playlister.jobs.scheduler:JobScheduler"])
