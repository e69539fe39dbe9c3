"""Playlister in this process, on a skipped clock: a broker, a worker and a scheduler that fail."""

import resource
from contextlib import ExitStack, contextmanager, suppress
from unittest.mock import patch

from django.conf import settings
from django.db import DatabaseError, connection
from django.test import override_settings
from urllib3.connection import HTTPConnection

from playlister.jobs import pacing, queue
from playlister.jobs.models import Job, State
from playlister.jobs.runner import run_slice
from playlister.plans.memory import release_memory
from playlister.sources.http import TIMEOUT
from tests.faults.account import require
from tests.faults.clock import skipped_clock
from tests.standin import environment
from tests.support.collector import Collector

# A small library must still take several pages and batches.
SMALL = {
    "playlister.sources.spotify.PAGE": 20,
    "playlister.library.sync.PAGE": 20,
    "playlister.publishing.adding.BATCH": 20,
    "playlister.publishing.items.BATCH": 20,
}
ONLY_DRAWING = ("map", "extras")  # slow, and they call no service


class Killed(BaseException):
    pass


def do_nothing(job):
    return iter(())


def limit_files(full):
    """While it is full, the kernel refuses this process every write to a file."""
    hard = resource.getrlimit(resource.RLIMIT_FSIZE)[1]
    resource.setrlimit(resource.RLIMIT_FSIZE, (0 if full else hard, hard))


class Machine:
    def __init__(self, world, chaos, clock):
        self.world, self.chaos, self.luck, self.wait = world, chaos, chaos.luck, clock.sleep
        self.person, self.clock = Collector(world), clock
        self.messages = []
        self.coming = []  # [statements to go, fault]
        self.dead = False
        self.broker_back_at = self.disk_back_at = self.statements_refused = 0
        self.unheard_429s = 0

    def strike(self, kind):
        """It comes a few SQL statements from now, most often just after a reply."""
        self.coming.append([self.luck.choice([0, 0, 1, 2, self.luck.randrange(60)]), kind])

    def _statement(self, execute, *args):
        for each in list(self.coming):
            each[0] -= 1
            if each[0] < 0:
                self.coming.remove(each)
                self._befall(each[1])
        if self.dead:
            raise Killed  # again and again, so that no `finally` can tidy up
        limit_files(self.statements_refused > 0 or self.world.now() < self.disk_back_at)
        self.statements_refused -= 1
        return execute(*args)

    def _befall(self, kind):
        self.chaos.fired[kind] += 1
        self.dead |= kind.startswith("kill")
        if kind in ("kill all", "broker emptied"):
            self.messages.clear()
            self.broker_back_at = self.world.now() + self.luck.choice([0, 60])
        if kind == "disk full" and self.luck.random() < 0.3:
            self.disk_back_at = self.world.now() + 900
        elif kind == "disk full":
            self.statements_refused = self.luck.randint(1, 12)

    @contextmanager
    def _process(self):
        """A database error ends a task or a sweep, and not the worker or the scheduler."""
        try:
            with suppress(Killed, DatabaseError), connection.execute_wrapper(self._statement):
                yield
        finally:
            limit_files(False)
        if self.dead:
            self.dead = False
            connection.close()
            self.unheard_429s += sum(
                block.until > self.world.now() and not pacing.current_block(service)
                for service, block in self.chaos.blocks.items()
            )

    def nudge(self, name, args, **options):
        if self.world.now() < self.broker_back_at:
            raise ConnectionError
        self.messages.append(args[0])

    def work(self):
        """Run one slice, if a message has come for one."""
        if not self.messages:
            with self._process():
                queue.sweep()
        if not self.messages:
            return False
        with self._process():
            run_slice(self.messages.pop(self.luck.randrange(len(self.messages))))
        return True

    def idle_until(self, moment):
        self.wait(max(moment.timestamp() - self.world.now(), 0.5))
        if self.world.now() < self.disk_back_at:
            self.wait(60)

    def post(self, path, **data):
        if self.chaos.wants("kill all", 0.3):  # the page fails to load, so they click again
            self.coming.append([self.luck.randrange(40), "kill all"])
            with self._process():
                self.person.client.post(path, data)
        response = self.person.client.post(path, data)
        require(response.status_code < 400, "a click was refused", path)
        if self.chaos.wants("two tabs", 0.8):
            for _ in range(self.luck.randrange(3)):
                self.work()
            require(self.person.client.post(path, data).status_code < 400, "a tab failed", path)

    def check_lockout(self, page):
        """With nothing left to run, whatever met the lockout waits for its very end."""
        block = self.chaos.blocks.get("spotify")
        if not (block and block.quota and block.wait(self.world.now()) > 120):
            return
        held = Job.objects.filter(state=State.WAITING, problem="quota")
        for job in held:
            late = job.resume_at.timestamp() - block.until
            require(abs(late) < 2, "work does not resume as the lockout ends", f"{late:.0f} s")
        if held and page and self.world.now() >= self.disk_back_at:
            said = "Work resumes by itself in" in self.person.read(page)
            require(said, "the person is not told when work resumes", page)


def _impatient(machine, getresponse):
    """A hang ends in the socket's own timeout, cut short here and paid for on the clock."""

    def wrapper(client):
        chaos = machine.chaos
        chaos.admitted.acquire(timeout=TIMEOUT)
        with machine.world.lock:  # which the stand-in holds until it has chosen the fault
            fault, chaos.fault = chaos.fault, None
        if fault and fault.kind == "hang":
            fault.handled.wait(TIMEOUT)
            machine.wait(client.timeout)
            client.timeout = 0.01
        return getresponse(client)

    return wrapper


@contextmanager
def in_process(world, chaos):
    values = environment(world.url)
    idle = dict.fromkeys(ONLY_DRAWING, f"{__name__}.do_nothing")
    pointed_at_the_standin = override_settings(
        SPOTIFY_CLIENT_ID=values["PLAYLISTER_SPOTIFY_CLIENT_ID"],
        SPOTIFY_CLIENT_SECRET=values["PLAYLISTER_SPOTIFY_CLIENT_SECRET"],
        SERVICE_URLS={n: values[f"PLAYLISTER_{n.upper()}_URL"] for n in settings.SERVICE_URLS},
        SPOTIFY_CALLS_PER_SECOND=2.5,
        JOB_HANDLERS=settings.JOB_HANDLERS | idle,
    )
    with ExitStack() as stack:
        stack.enter_context(pointed_at_the_standin)
        stack.enter_context(patch.dict(pacing._unstored))
        release_memory()  # ids start again in each run's database
        machine = Machine(world, chaos, stack.enter_context(skipped_clock(world)))
        stack.enter_context(patch.object(queue.app, "send_task", machine.nudge))
        impatient = _impatient(machine, HTTPConnection.getresponse)
        stack.enter_context(patch.object(HTTPConnection, "getresponse", impatient))
        for name, value in SMALL.items():
            stack.enter_context(patch(name, value))
        yield machine
