"""Playlister as real processes, which are really killed. Linux only.

This process must be set up on the same database, which it reads to check the results.
"""

import os
import resource
import signal
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from random import Random

import requests
from django.utils import timezone
from flask import request

from accounts.models import User
from playlister.jobs.models import Job, State
from tests.faults.account import require
from tests.faults.chaos import Chaos, Watched
from tests.faults.harness import STORIES, arrive, tell
from tests.support.collector import Collector
from tests.support.processes import running

STRIKES = 2  # in a run: each costs a restart, and waits that cannot be skipped
DOWN_SECONDS = 3
POLL_SECONDS = 0.2


class Browser(Collector):
    def __init__(self, world, url):
        self.world, self.base, self.session = world, url, requests.Session()
        self.get("/")

    def get(self, path):
        return self.session.get(self.base + path, headers={"Connection": "close"})

    def post(self, path, **data):
        data["csrfmiddlewaretoken"] = self.session.cookies["playlister_csrf"]
        options = {"allow_redirects": False, "headers": {"Connection": "close"}}
        return self.session.post(self.base + path, data, **options)

    def sign_in(self, name):
        self.name = name
        self.session.post(self.post("/accounts/spotify/login/").headers["Location"], {"user": name})

    @property
    def user(self):
        return User.objects.get(grant__spotify_user_id=self.name)


class Deployment(ExitStack):
    """`playlister serve` or, given a Redis server, a process for each part."""

    def __init__(self, env, redis=None):
        super().__init__()
        self.env, self.redis, self.parts = env, redis, {}
        self.url = f"http://127.0.0.1:{env['PLAYLISTER_PORT']}"

    def start(self):
        """Whatever is not running, as Docker or the person would. `serve` restarts its own."""
        verbs = ["web", "worker", "scheduler"] if self.redis else ["serve --no-browser"]
        if self.redis:
            self.redis.start()
        for verb in verbs:
            if verb not in self.parts or self.parts[verb].popen.poll() is not None:
                self.parts[verb] = self.enter_context(running(self.env, *verb.split()))
                self.parts[verbs[0]].owner_link()  # once it has migrated

    def _pids(self, verb=""):
        if self.redis:
            return [part.popen.pid for name, part in self.parts.items() if verb in name]
        (server,) = (part.popen.pid for part in self.parts.values())
        command = ["pgrep", "-P", str(server), "-f", f"playlister {verb}"]
        children = subprocess.run(command, capture_output=True, check=False).stdout.split()
        return [*map(int, children), *([] if verb else [server])]

    def kill(self, verb=""):
        for pid in self._pids(verb):
            os.kill(pid, signal.SIGKILL)

    def limit_files(self, full):
        hard = resource.getrlimit(resource.RLIMIT_FSIZE)[1]
        for pid in reversed(self._pids()):  # the server first, since its children inherit it
            with suppress(ProcessLookupError):
                resource.prlimit(pid, resource.RLIMIT_FSIZE, (0 if full else hard, hard))


class RealMachine:
    """What a Machine is to the stories, on real time."""

    coming, unheard_429s = (), 0

    def __init__(self, world, chaos, deployment):
        self.chaos, self.luck, self.deployment = chaos, chaos.luck, deployment
        self.person = Browser(world, deployment.url)
        self.strikes, self.down = 0, None

    def strike(self, kind):
        """In the middle of a request, which Spotify goes on to carry out."""
        reads = request.method == "GET"
        if self.down or self.strikes >= STRIKES or (reads and self.strikes):
            self.chaos.left += 1
            return None
        request.get_data()
        self.strikes += 1
        self.chaos.fired[kind] += 1
        if kind == "disk full":
            self.deployment.limit_files(True)
        if kind.startswith("kill"):
            self.deployment.kill("worker" if kind == "kill worker" else "")
        if kind in ("kill all", "broker emptied") and self.deployment.redis:
            self.deployment.redis.kill()
        self.down = kind
        return Watched("drop", applied=True) if kind.startswith("kill") else None

    def work(self):
        if not (kind := self.down):
            return False
        if kind.startswith("kill"):  # the one wait that is skipped: the dead worker's leases
            Job.objects.filter(state=State.RUNNING).update(resume_at=timezone.now())
        time.sleep(DOWN_SECONDS)
        if kind == "disk full":
            self.deployment.limit_files(False)
        self.deployment.start()
        self.down = None
        return True

    def wait(self, seconds):
        time.sleep(min(seconds, 1))

    def idle_until(self, moment):
        time.sleep(POLL_SECONDS)

    def check_lockout(self, page):
        """A lockout lasts for hours, so these runs have none."""

    def post(self, path, **data):
        """From two tabs at the same instant. If Playlister is down, they click again later."""

        def click(_):
            with suppress(requests.ConnectionError):
                return self.person.post(path, **data).status_code < 400
            return False

        self.work()
        self.chaos.fired["two tabs"] += 1
        with ThreadPoolExecutor(2) as tabs:
            answered = all(list(tabs.map(click, range(2))))
        with self.chaos.world.lock:  # which a strike holds until it is over
            excused = self.down
        require(answered or (excused and self.work() and click(0)), "a click was refused", path)


def run_real(world, deployment, seed, kind):
    world.traffic = chaos = Chaos(world, Random(seed), [kind])
    story, way = STORIES[seed % 2], "PostgreSQL and Redis" if deployment.redis else "SQLite"
    visit = arrive(world, RealMachine(world, chaos, deployment), f"person{seed}")
    result = tell(f"{kind} on {way} ({story.__name__})", story, visit)
    chaos.left = 0
    visit.machine.work()
    if result.fired[kind] or result.violation:
        return result
    return result._replace(violation="the fault never struck")
