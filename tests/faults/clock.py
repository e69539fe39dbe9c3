"""A clock that moves only when told to, shared by Playlister and the stand-in."""

import time
from contextlib import ExitStack, contextmanager
from datetime import datetime
from unittest.mock import patch

SLEEPERS = ("playlister.jobs.pacing", "playlister.jobs.runner", "accounts.tokens")
TICK = 0.0001  # so that what happens later is dated later


class Clock:
    def __init__(self):
        self.seconds = float(int(time.time()))

    def monotonic(self):
        self.seconds += TICK
        return self.seconds

    def sleep(self, seconds):
        self.seconds += max(seconds, 0)


@contextmanager
def skipped_clock(world):
    clock = Clock()

    class Datetime(datetime):
        @classmethod
        def now(cls, tz=None):
            return datetime.fromtimestamp(clock.monotonic(), tz)

    with ExitStack() as stack:
        # Not timezone.now itself, which the models' defaults have bound already.
        stack.enter_context(patch("django.utils.timezone.datetime", Datetime))
        stack.enter_context(patch.object(world, "now", clock.monotonic))
        for module in SLEEPERS:
            stack.enter_context(patch(f"{module}.time", clock))
        yield clock
