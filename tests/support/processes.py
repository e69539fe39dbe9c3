"""Playlister as real processes, for end-to-end tests and benchmarks."""

import os
import re
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PLAYLISTER = (sys.executable, "-m", "playlister")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def wait_for(condition, seconds=60, every=0.1):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"Gave up waiting after {seconds} s"
        time.sleep(every)
    return result


def run_verb(env, *words, command=PLAYLISTER):
    return subprocess.run(
        [*command, *map(str, words)],
        env=os.environ | env,
        capture_output=True,
        text=True,
        timeout=1200,
        check=False,
    )


class Process:
    def __init__(self, popen, log):
        self.popen = popen
        self._log = log

    @property
    def output(self):
        return Path(self._log.name).read_text()

    def printed(self, pattern):
        def found():
            assert self.popen.poll() is None, self.output
            return re.search(pattern, self.output)

        return wait_for(found, every=0.02)[0]

    def owner_link(self):
        return self.printed(r"http\S+token=\S+")


@contextmanager
def running(env, *words, command=PLAYLISTER, cwd=ROOT):
    with tempfile.NamedTemporaryFile() as log:
        popen = subprocess.Popen(
            [*command, *words], env=os.environ | env, stdout=log, stderr=log, cwd=cwd
        )
        process = Process(popen, log)
        try:
            yield process
        finally:
            popen.send_signal(signal.SIGTERM)
            try:
                popen.wait(20)
            finally:
                popen.kill()
                print(process.output, file=sys.stderr)  # pytest shows it if the test failed


def serving(env, **options):
    env = env | {"PLAYLISTER_PORT": env.get("PLAYLISTER_PORT") or str(free_port())}
    return running(env, "serve", "--no-browser", **options)
