"""The person at Playlister's pages: they click, wait until all is quiet, and check."""

from django.utils import timezone

from playlister.jobs import queue
from playlister.jobs.models import Job, State
from playlister.plans.models import Autopilot
from playlister.publishing.approve import open_changes
from playlister.sources.errors import Problem
from playlister.workflows.parts import PLAYLISTS
from tests.faults.account import require

LONGEST_STEP = 4 * 24 * 3600
MOST_TURNS = 1500
BETWEEN_STEPS = 600
LONG_WAIT = 400


class Visit:
    def __init__(self, machine, account, meddler, unliked):
        self.machine, self.account, self.meddler, self.unliked = machine, account, meddler, unliked
        self.chaos, self.luck, self.person = machine.chaos, machine.luck, machine.person
        self.post, self.step = machine.post, ""
        self.saved = []  # what can be undone, each with the account's contents before it

    def begin(self, step, *, only_reading=False):
        self.step = step
        self.machine.wait(BETWEEN_STEPS)
        self.meddler.catch_up()
        if self.chaos.wants("edit", 0.5):
            self.meddler.interfere()
        self.chaos.begin_step(only_reading=only_reading)

    def work_a_little(self):
        for _ in range(self.luck.randrange(4)):
            self.machine.work()

    def settle(self, page):
        """Recovery: nothing is done but to wait, and to sign in again if the grant is lost."""
        world, machine = self.account.world, self.machine
        deadline = world.now() + LONGEST_STEP
        for _ in range(MOST_TURNS):
            self._check_calls()
            if machine.work() or self._sign_in_again():
                continue
            if not (job := self._unfinished().first()) and not self.person.user.must_reconnect:
                break
            require(world.now() < deadline, "a job is stuck", job and job.key)
            machine.check_lockout(page)
            self._idle(job.resume_at if job else None)
        else:
            require(False, "the jobs never ended", [job.key for job in self._unfinished()])
        self.chaos.left = 0
        self._check()

    def _unfinished(self):
        jobs = queue.active_jobs().filter(user=self.person.user).order_by("resume_at")
        pilots = Autopilot.objects.filter(library__user=self.person.user)
        resting = pilots.filter(problem="", next_at__gt=timezone.now()).exists()
        return jobs.exclude(kind="autopilot", state=State.WAITING) if resting else jobs

    def _idle(self, until):
        world = self.account.world
        if not until:
            self.machine.wait(BETWEEN_STEPS)
            return
        if until.timestamp() - world.now() > LONG_WAIT and self.chaos.wants("edit", 0.6):
            self.machine.wait(LONG_WAIT)
            self.meddler.catch_up()
            self.meddler.interfere()
        elif self.chaos.left and self.chaos.wants("edit", 0.2):
            self.meddler.meddle()
        self.machine.idle_until(until)

    def _sign_in_again(self):
        chaos, now = self.chaos, self.account.world.now()
        if not self.person.user.must_reconnect:
            return False
        require(chaos.grant_lost, "a good grant was thrown away")
        if now < max([chaos.outage_until, *(block.until for block in chaos.blocks.values())]):
            return False
        left, chaos.left, chaos.grant_lost = chaos.left, 0, False
        self.person.sign_in(self.person.name)
        chaos.left = left
        return True

    def _check_calls(self):
        # A worker that is killed before it can note a 429 leaves the next one to meet it again.
        blocked = self.chaos.tally.calls_while_blocked
        require(blocked.total() <= self.machine.unheard_429s, "a call in a lockout", dict(blocked))

    def _check(self):
        for violation in self.chaos.violations:
            raise violation
        self.account.check()
        user = self.person.user
        require(not open_changes(user.pk).exists(), "approved changes were left waiting")
        for job in Job.objects.filter(user=user, state=State.FAILED):
            dispensable = job.args.get("part") == PLAYLISTS and "plan" in job.args
            excused = job.problem == Problem.RECONNECT or dispensable
            require(excused, "a job gave up", f"{job.key}, {job.problem}")
