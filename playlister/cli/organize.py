"""`playlister organize`: the main job on files, leaving the stored library alone."""

import sys
import time
from argparse import Namespace
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from threading import Event

from django.conf import settings
from django.db import connection

from analysis.text import load_text_model
from playlister.cli.database import prepare_database
from playlister.cli.files import read_files
from playlister.jobs.steps import Wait
from playlister.library import lanes
from playlister.library.facts import facts_about
from playlister.library.lookups import Facts
from playlister.library.recordings import Held
from playlister.plans.export import write_csv
from playlister.plans.layout import Layout, Options, PlanError
from playlister.plans.regroup import regroup
from playlister.plans.workspace import Inputs, Workspace
from playlister.sources.records import Track

REPORT_EVERY = 5


def say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def organize(options: Namespace) -> None:
    out = options.out
    if out.resolve() in [path.resolve() for path in options.files]:
        sys.exit(f"{out} is one of the files to read. Choose another name for --out.")
    if out.is_dir() or not out.resolve().parent.is_dir():
        sys.exit(f"Cannot write {out}: --out must name a file in a folder that exists.")
    collection = read_files(options.files).collection
    if not collection.likes:
        sys.exit("There are no liked songs to organize: the files hold only playlists.")

    tracks = {entry.track.key: entry.track for entry in collection.likes}
    ids = {key: number for number, key in enumerate(tracks)}
    likes = [Held(ids[e.track.key], e.track, e.added_at) for e in collection.likes]
    company = [
        [ids[entry.track.key] for entry in playlist.entries if entry.track.key in ids]
        for playlist in collection.playlists
    ]
    say(f"Liked songs read: {len(likes):,}")
    facts = Facts() if options.no_lookup else _look_up(list(tracks.values()))
    if not (model := load_text_model(settings.TEXT_MODEL)):
        say("The text model is not available, so titles and albums are not used.")
    workspace = Workspace.build(Inputs.gather(likes, facts, company), model)
    try:
        choices = Options(count=options.playlists, method=options.method or "")
        layout = regroup(workspace, Layout(), choices)
        with out.open("w", encoding="utf-8", newline="") as stream:
            write_csv(stream, layout.shown, layout.set_aside, dict(enumerate(tracks.values())))
    except PlanError as problem:
        sys.exit(str(problem))
    except OSError as problem:
        sys.exit(f"Cannot write {out}: {problem.strerror}.")
    say(f"Playlists written to {out}: {len(layout.shown)}. Songs set aside: {layout.aside_count:,}")


def _look_up(tracks: Sequence[Track]) -> Facts:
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
