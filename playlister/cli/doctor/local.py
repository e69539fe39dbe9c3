"""Checks of Playlister's own parts."""

import os
from collections.abc import Iterator

from django.conf import settings
from django.core import checks
from django.db import DatabaseError, connection

from analysis.text import load_text_model
from playlister.cli.background import broker_is_local, declare_queue
from playlister.cli.doctor.findings import Finding, failed, note, ok
from playlister.cli.storage import archive, schema
from playlister.jobs import health

START = "Start Playlister, with `./run` or `playlister web`."


def check_settings() -> Iterator[Finding]:
    problems = [each for each in checks.run_checks() if each.is_serious()]
    yield from (failed("Settings", each.msg, each.hint or "") for each in problems)
    if not problems:
        yield ok("Settings", f"people reach it at {settings.PUBLIC_URL}")
    folder = settings.DATA_DIR
    if not os.access(folder, os.W_OK | os.X_OK):
        mend = "Give it to this user, or set PLAYLISTER_DATA_DIR to another."
        yield failed("Data folder", f"{folder} cannot be written to", mend)
    elif folder.stat().st_mode & 0o077:
        yield failed("Data folder", f"other users can open {folder}", f"chmod 700 {folder}")
    else:
        yield ok("Data folder", str(folder))


def check_database() -> Finding:
    if schema.is_missing():
        return failed("Database", "there is none yet", START)
    try:
        if schema.unknown(schema.applied()):
            return failed("Database", "its schema is unknown", schema.FROM_NEWER)
        if pending := schema.pending():
            return failed("Database", f"migrations pending: {len(pending)}", START)
        if connection.vendor == "sqlite":
            _read_every_page()
    except DatabaseError as problem:
        if connection.vendor == "sqlite":
            return failed("Database", "unusable", archive.explain(problem, settings.DATA_DIR))
        mend = "Start PostgreSQL, and check the host, name and password in DATABASE_URL."
        return failed("Database", str(problem).splitlines()[0], mend)
    return ok("Database", f"{connection.display_name}, with no migration pending")


def _read_every_page() -> None:
    with connection.cursor() as cursor:
        if (verdict := cursor.execute("PRAGMA quick_check(1)").fetchone()[0]) != "ok":
            raise archive.Damaged(verdict.splitlines()[-1])


def check_broker() -> Finding:
    local = broker_is_local()
    if local and not settings.BROKER_FILE.exists():
        mend = "Start `./run` or, if the parts run apart, give each the same REDIS_URL."
        return failed("Broker", "there is none yet", mend)
    try:
        declare_queue()
    except Exception as problem:  # each broker has errors of its own, which may quote its password
        kind = type(problem.__cause__ or problem).__name__
        redis_mend = "Start Redis, and check the host, port and password in REDIS_URL."
        return failed("Broker", kind, "Start `./run` again." if local else redis_mend)
    return ok("Broker", "SQLite" if local else "Redis")


def check_jobs() -> Iterator[Finding]:
    for part in health.PARTS:
        if health.is_running(part):
            yield ok(part.title(), "running")
        else:
            mend = f"Start `./run`, or `playlister {part}` with the web server's settings."
            yield failed(part.title(), "not running", mend)
    if count := health.unclaimed_jobs():
        mend = "Give every part the same REDIS_URL. If the workers are only busy, add one."
        yield failed("Jobs", f"not picked up for over a minute: {count}", mend)


def check_text_model() -> Finding:
    if not (name := settings.TEXT_MODEL):
        return note("Text model", "switched off")
    if load_text_model(name):
        return ok("Text model", name)
    mend = (
        "Let this machine reach huggingface.co once, or set PLAYLISTER_TEXT_MODEL to a folder that "
        "holds the model, or to nothing to do without."
    )
    return failed("Text model", f"{name} cannot be loaded", mend)
