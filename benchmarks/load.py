"""Many people organise at once while others browse, on PostgreSQL and Redis.

TEST_DATABASE_URL and TEST_REDIS_URL name the servers. A database is made there and dropped
afterwards, and the Redis database is emptied. Exits with 1 on any error or wrong plan.
"""

import csv
import io
import re
import sys
import tempfile
import time
from argparse import Namespace
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager, redirect_stderr
from itertools import cycle
from pathlib import Path
from random import Random
from statistics import median
from threading import Event

import numpy as np
import psycopg2
import requests

from benchmarks import all_songs, file_parser, libraries
from benchmarks.visitor import Visitor
from playlister.library.demo import demo_collection
from playlister.sources.records import Collection, Kind, Listing
from tests.support.isolation import empty_servers, sealed, server_urls
from tests.support.libraries import with_ids, write_library
from tests.support.processes import Process, free_port, running, wait_for

POOL = 4  # times a library's size: libraries overlap, as real ones do, but each is mostly its own
MOST_PLAYLISTS = 5
BROWSED_SONGS = 800
PLAN_PAGES = ("", "playlists/1/", "search/?q=a", "compare/", "library/", "map/")
PAUSE_SECONDS = 1  # between a browsing person's clicks, and between a waiting page's polls
PATIENCE_SECONDS = 1800
BUSY = "SELECT 1 FROM jobs_job WHERE state IN ('queued', 'running', 'waiting')"
FAILED = "SELECT key, problem FROM jobs_job WHERE state = 'failed'"
COMPLAINT = re.compile(r"^.*(?: WARNING | ERROR | CRITICAL |Traceback).*$", re.MULTILINE)


class Person:
    def __init__(self, url: str, name: str, library: Collection) -> None:
        self.name, self.plan = name, ""
        self.likes = Counter(entry.track.track_id for entry in library.likes)
        self.visitor = Visitor(url)
        self.visitor.sign_in(name)

    def organize(self) -> float:
        """Polls and reloads as the page does. Gives the seconds from the click to the full plan."""
        started = time.monotonic()
        page = self.visitor.post("/organize/")
        self.plan = page.url
        while poll := re.search(r'id="progress"[^>]*hx-get="([^"]+)"', page.text):
            if time.monotonic() - started > PATIENCE_SECONDS:
                raise TimeoutError("it is still being organized")
            time.sleep(PAUSE_SECONDS)
            if "HX-Refresh" in self.visitor.get(poll[1]).headers:
                page = self.visitor.get(self.plan)
        if "Organize again" not in page.text or "This plan was made without" in page.text:
            raise ValueError("it ended without a full plan")
        return time.monotonic() - started

    def check_plan(self) -> int:
        """Each like is placed once, or set aside with a reason. Gives how many are aside."""
        text = self.visitor.get(f"{self.plan}download.csv").content.decode("utf-8-sig")
        rows = list(csv.DictReader(io.StringIO(text)))
        found = Counter(row["track_id"] for row in rows if row["playlist"] or row["reason"])
        lost, extra = self.likes - found, Counter(row["track_id"] for row in rows) - self.likes
        if lost or extra:
            raise ValueError(f"{lost.total()} songs lost, {extra.total()} doubled or not theirs")
        return sum(not row["playlist"] for row in rows)

    def pages(self) -> list[str]:
        return ["/", *(self.plan + rest for rest in PLAN_PAGES)]

    def time_page(self, url: str) -> float:
        started = time.perf_counter()
        self.visitor.get(url)
        return time.perf_counter() - started

    def browse(self, until: Event, errors: list[str]) -> list[float]:
        times, pages = [], cycle(self.pages())
        while not until.wait(PAUSE_SECONDS):
            try:
                times.append(self.time_page(next(pages)))
            except requests.RequestException as problem:
                errors.append(f"{self.name}: {problem}")
        return times


def song_pool(options: Namespace) -> Collection:
    if not options.files:
        return with_ids(demo_collection(POOL * options.songs))
    read = [library for _, library in libraries(options.files)]
    songs = {
        track.track_id: entry
        for library in read
        for entry in all_songs(library)
        if (track := entry.track).track_id and all(track.name) and track.kind is Kind.TRACK
    }
    if len(songs) <= options.songs:
        sys.exit(f"The files hold {len(songs):,} songs with ids, and more than --songs are needed.")
    return Collection(list(songs.values()), [p for library in read for p in library.playlists])


def draw_library(pool: Collection, size: int, seed: str) -> Collection:
    likes = Random(seed).sample(pool.likes, size)
    liked = {entry.track.key: entry for entry in likes}
    playlists = [
        Listing(each.name, [liked[e.track.key] for e in each.entries if e.track.key in liked])
        for each in pool.playlists
    ]
    return Collection(likes, [each for each in playlists if each.entries][:MOST_PLAYLISTS])


@contextmanager
def deployed(
    people: dict[str, Collection], servers: dict[str, str], workers: int
) -> Iterator[tuple[str, list[Process]]]:
    """Each part has its own folder. The stand-in is apart too, or it would slow the stopwatch."""
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:

        def start(env: dict[str, str], *words: str) -> Process:
            return stack.enter_context(running(env, *words, command=(sys.executable, "-m")))

        users = [
            f"--user={name}={write_library(Path(folder, f'{name}.csv'), library)}"
            for name, library in people.items()
        ]
        standin = start({}, "tests.standin", "--port=0", *users)
        outside = standin.printed(r"http://127\.0\.0\.1:\d+(?=/)")
        shared = servers | {"PLAYLISTER_PORT": str(free_port())}
        parts: list[Process] = []
        try:
            for number, verb in enumerate(["web", "scheduler", *["worker"] * workers]):
                env = sealed(Path(folder, str(number)), outside) | shared
                parts.append(start(env, "playlister", verb))
                link = parts[0].owner_link()  # once it has migrated
            yield link.partition("owner/")[0], parts
        finally:
            with redirect_stderr(io.StringIO()):  # the complaints in their logs are reported
                stack.close()


def query(servers: dict[str, str], statement: str) -> list[tuple[object, ...]]:
    with closing(psycopg2.connect(servers["DATABASE_URL"])) as database:
        (cursor := database.cursor()).execute(statement)
        return list(cursor.fetchall())


def report_pages(label: str, times: list[float]) -> None:
    if times:
        middle, high, slowest = 1000 * np.percentile(times, [50, 95, 100])
        figures = f"median {middle:.0f} ms, 95th percentile {high:.0f} ms, slowest {slowest:.0f} ms"
        print(f"{label}, {len(times):,} pages: {figures}", flush=True)


def organize_together(
    people: list[Person], browsing: list[Person], servers: dict[str, str]
) -> list[str]:
    errors: list[str] = []
    runs: dict[Person, Future[float]] = {}
    over, started = Event(), time.monotonic()
    with ThreadPoolExecutor(len(people) + len(browsing)) as pool:
        try:
            visits = [pool.submit(each.browse, over, errors) for each in browsing]
            runs = {each: pool.submit(each.organize) for each in people}
            times = [run.result() for run in runs.values() if not run.exception()]
            wait_for(lambda: not query(servers, BUSY), PATIENCE_SECONDS, PAUSE_SECONDS)
        finally:
            over.set()
    if times:
        figures = f"first {min(times):.0f} s, median {median(times):.0f} s, last {max(times):.0f} s"
        print(f"Click to full plan: {figures}")
    print(f"Click to the last job's end, maps included: {time.monotonic() - started:.0f} s")
    report_pages("Browsing meanwhile", [each for visit in visits for each in visit.result()])

    aside = []
    for person, run in runs.items():
        try:
            run.result()
            aside.append(person.check_plan())
        except (OSError, ValueError, SystemExit) as problem:
            errors.append(f"{person.name}: {problem}")
    print(f"Plans that are right: {len(aside)} of {len(people)}. Songs set aside: {sum(aside):,}")
    return errors


def main() -> None:
    parser = file_parser(__doc__)
    for name, default in {"people": 20, "songs": 3000, "browsing": 3, "workers": 2}.items():
        parser.add_argument(f"--{name}", type=int, default=default, help=f"default: {default}")
    options = parser.parse_args()
    if not (urls := server_urls()):
        parser.error("set TEST_DATABASE_URL and TEST_REDIS_URL")
    sizes = {f"person{n}": options.songs for n in range(options.people)}
    sizes |= {f"browser{n}": min(options.songs, BROWSED_SONGS) for n in range(options.browsing)}
    pool = song_pool(options)
    drawn = {name: draw_library(pool, size, name) for name, size in sizes.items()}
    print(
        f"{options.people} people of {options.songs:,} songs, drawn from {len(pool.likes):,}; "
        f"{options.browsing} browsing; {options.workers} workers",
        flush=True,
    )

    with empty_servers(*urls) as servers, deployed(drawn, servers, options.workers) as (url, parts):
        everyone = [Person(url, name, library) for name, library in drawn.items()]
        people, browsing = everyone[: options.people], everyone[options.people :]
        with ThreadPoolExecutor() as threads:
            list(threads.map(Person.organize, browsing))
        wait_for(lambda: not query(servers, BUSY), PATIENCE_SECONDS, PAUSE_SECONDS)
        for label in ("First visits", "Browsing alone"):
            report_pages(label, [each.time_page(p) for each in browsing for p in each.pages()])

        errors = organize_together(people, browsing, servers)
        errors += [f"Job {key} failed: {problem}" for key, problem in query(servers, FAILED)]
        errors += [line for part in parts for line in COMPLAINT.findall(part.output)]
        errors += [f"Stopped: {p.popen.args}" for p in parts if p.popen.poll() is not None]
    print(f"Errors: {len(errors)}", *errors, sep="\n  ")
    sys.exit(1 if errors else 0)


if __name__ == "__main__":
    main()
