"""`playlister serve`: the web server, with the scheduler, and the worker as its child."""

import errno
import gc
import os
import signal
import socket
import subprocess
import sys
import threading
import webbrowser
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from django.conf import settings
from django.core import checks
from django.core.wsgi import get_wsgi_application
from waitress.server import create_server

from accounts.owner import owner_link
from playlister.cli.background import RESTART_SECONDS, broker_is_local, declare_queue, scheduler
from playlister.cli.database import prepare_database
from playlister.sources.exports import MAX_UPLOAD_BYTES

WEB_THREADS = 8
GRACE_SECONDS = 3


def link(options: Namespace) -> None:
    print(owner_link())


def web(options: Namespace) -> None:
    listener = _prepare()
    _serve_pages(listener, open_browser=False)


def serve(options: Namespace) -> None:
    listener = _prepare()
    # Messages are only nudges, and this transport never deletes those that it has delivered.
    settings.BROKER_FILE.unlink(missing_ok=True)
    if broker_is_local():
        declare_queue()  # before the worker and the scheduler race to make its tables
    threading.Thread(target=scheduler, args=[options], daemon=True).start()
    with _worker():
        _serve_pages(listener, open_browser=not options.no_browser)


def _prepare() -> socket.socket:
    os.umask(0o077)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        listener = socket.create_server((settings.HOST, settings.PORT))
    except OSError as problem:
        if problem.errno != errno.EADDRINUSE:
            sys.exit(f"Cannot listen on {settings.HOST}:{settings.PORT}: {problem.strerror}")
        sys.exit(
            f"Port {settings.PORT} is taken, perhaps by another Playlister. Stop that program, or "
            f"choose another port: PLAYLISTER_PORT={settings.PORT + 1} ./run"
        )
    if problems := [each for each in checks.run_checks() if each.is_serious()]:
        sys.exit("\n".join(f"{each.msg} {each.hint or ''}" for each in problems))
    prepare_database()
    return listener


def _serve_pages(listener: socket.socket, *, open_browser: bool) -> None:
    server = create_server(
        get_wsgi_application(),
        sockets=[listener],
        threads=WEB_THREADS,
        max_request_body_size=2 * MAX_UPLOAD_BYTES,  # the import page words the real limit
        url_scheme=settings.PUBLIC_URL.partition(":")[0],
        ident="Playlister",
    )
    print(
        f"Playlister is running. Open this link, and keep it to yourself:\n\n    {owner_link()}\n"
    )
    print("Press Ctrl-C to stop.", flush=True)
    # Without a screen, webbrowser would start a text browser in this very terminal.
    screen = sys.platform == "darwin" or os.environ.keys() & {"DISPLAY", "WAYLAND_DISPLAY"}
    if open_browser and screen:
        threading.Thread(target=webbrowser.open, args=[owner_link()], daemon=True).start()
    gc.freeze()  # or each collection would walk through all of pandas and scikit-learn
    server.run()


@contextmanager
def _worker() -> Iterator[None]:
    """Keep a worker running until the block ends."""
    # Or each of its threads would keep, in a heap of its own, all that it has ever needed.
    env = {"MALLOC_ARENA_MAX": "2"} | dict(os.environ)

    def start() -> "subprocess.Popen[bytes]":
        command = [sys.executable, "-P", "-m", "playlister", "worker", "--supervised"]
        # In a group of its own, it gets one orderly signal from here and not Ctrl-C's too.
        # Not a session: Linux shares the processor evenly between those, whatever their niceness.
        return subprocess.Popen(command, env=env, stdin=subprocess.PIPE, process_group=0)

    process, over = start(), threading.Event()

    def watch() -> None:
        nonlocal process
        while not over.wait(RESTART_SECONDS):
            if process.poll() is not None:
                print("The worker stopped, and is being started again.", file=sys.stderr)
                process = start()

    threading.Thread(target=watch, daemon=True).start()
    try:
        yield
    finally:
        over.set()
        process.terminate()
        with suppress(subprocess.TimeoutExpired):
            process.wait(GRACE_SECONDS)
        process.kill()
        process.wait()
