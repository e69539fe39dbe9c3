"""Takes the figures, and prints a line for each."""

import os
import re
import sqlite3
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import numpy as np
import requests

from tests.support.processes import PLAYLISTER, wait_for

REPEATS = 20
BUSY = (
    "SELECT 1 FROM jobs_job WHERE state IN ('queued', 'running', 'waiting') AND kind != 'autopilot'"
)


def request(label: str, send: Callable[[int], requests.Response], repeats: int = REPEATS) -> None:
    """A form is timed up to the page that it leads to."""
    times = []
    for repeat in range(repeats):
        started = time.perf_counter()
        response = send(repeat)
        times.append(1000 * (time.perf_counter() - started))
    queries = sum(int(each.headers["X-Queries"]) for each in (*response.history, response))
    median, worst = np.percentile(times, [50, 95])
    speed = f"median {median:5.0f} ms, 95th {worst:5.0f} ms, first {times[0]:5.0f} ms"
    cost = f"{queries:3} queries, {len(response.content) // 1000:4} KB"
    print(f"page     {label:28} {speed}, {cost}", flush=True)


def command(label: str, env: dict[str, str], *words: object) -> None:
    started = time.perf_counter()
    child = subprocess.Popen(
        [*PLAYLISTER, *map(str, words)],
        env=os.environ | env,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    )
    peak = 0
    while child.poll() is None:
        peak = max(peak, _megabytes(Path(f"/proc/{child.pid}"), "VmHWM"))
        time.sleep(0.005)
    assert not child.returncode, f"playlister {words[0]} failed"
    print(
        f"command  {label:28} {time.perf_counter() - started:6.2f} s, peak {peak:5} MB", flush=True
    )


def _megabytes(process: Path, field: str) -> int:
    """0 for a process that has ended."""
    return sum(map(int, re.findall(rf"{field}:\s*(\d+)", (process / "status").read_text()))) // 1000


class Server:
    """A running Playlister, seen from outside through Linux's /proc and its own database."""

    def __init__(self, pid: int, data: Path) -> None:
        self._pid, self._database = pid, data / "playlister.sqlite3"

    def _processes(self) -> list[Path]:
        lists = Path(f"/proc/{self._pid}/task").glob("*/children")
        children = [pid for each in lists for pid in each.read_text().split()]
        return [Path(f"/proc/{pid}") for pid in (self._pid, *children)]

    def megabytes(self, field: str = "VmRSS") -> list[int]:
        return [_megabytes(process, field) for process in self._processes()]

    def wait_until_idle(self) -> None:
        with closing(sqlite3.connect(self._database, timeout=60)) as database:
            wait_for(lambda: not database.execute(BUSY).fetchall(), 3600, 0.05)

    @contextmanager
    def job(self, label: str) -> Iterator[None]:
        """The peak is that of the largest process."""
        for process in self._processes():
            (process / "clear_refs").write_text("5")
        started = time.perf_counter()
        yield
        seconds, peak = time.perf_counter() - started, max(self.megabytes("VmHWM"))
        print(f"job      {label:28} {seconds:6.2f} s, peak {peak:5} MB", flush=True)
