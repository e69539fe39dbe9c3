"""A Redis server of our own, which keeps nothing when it is killed."""

import subprocess
from contextlib import suppress

import redis

from tests.support.processes import free_port, wait_for


class Redis:
    def __init__(self):
        self.port, self.popen = free_port(), None
        self.url = f"redis://127.0.0.1:{self.port}/0"

    def start(self):
        if not self.popen:
            command = [
                "redis-server",
                "--bind",
                "127.0.0.1",
                "--port",
                str(self.port),
                "--save",
                "",
            ]
            self.popen = subprocess.Popen(command, stdout=subprocess.DEVNULL)
            wait_for(self._answers)

    def _answers(self):
        with suppress(redis.ConnectionError):
            return redis.Redis.from_url(self.url).ping()
        return False

    def kill(self):
        if popen := self.popen:
            self.popen = None
            popen.kill()
            popen.wait()
