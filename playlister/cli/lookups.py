"""Lookups for songs from files, without a worker."""

import time
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from threading import Event

from django.db import connection

from playlister.cli.database import prepare_database
from playlister.cli.files import say
from playlister.jobs.steps import Wait
from playlister.library import lanes
from playlister.library.facts import facts_about
from playlister.library.lookups import Facts
from playlister.sources.records import Track

REPORT_EVERY = 5


def look_up(tracks: Sequence[Track]) -> Facts:
    """The lanes of a run, in threads of this process, on the shared cache and pacing."""
    prepare_database()
    names, stop = lanes.lane_names(with_files=True), Event()
    running: dict[str, Future[None]] = {}
    with ThreadPoolExecutor(len(names)) as pool:
        try:
            for name in names:
                lane = lanes.LANES[name]
                running[name] = pool.submit(_run_lane, lane, tracks, running.get(lane.after), stop)
            for future in running.values():
                future.result()
        finally:
            stop.set()
    return facts_about(tracks)


def _run_lane(
    lane: lanes.Lane, tracks: Sequence[Track], after: Future[None] | None, stop: Event
) -> None:
    if after:
        after.result()
    failures: dict[str, int] = {}
    report_at = 0.0
    while not stop.is_set():
        try:
            for progress in lanes.run_lane(lane, tracks, failures):
                if stop.is_set():
                    break
                if progress.seconds_left and time.monotonic() > report_at:
                    say(f"{lane.label}: about {progress.seconds_left:.0f} s left")
                    report_at = time.monotonic() + REPORT_EVERY
            break
        except Wait as wait:
            stop.wait(wait.seconds)
    connection.close()
