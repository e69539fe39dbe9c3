"""`playlister doctor`: checks each part and each outside service, and changes none of them."""

import os
import sys
from argparse import Namespace
from collections.abc import Iterator

from playlister.cli.doctor import local
from playlister.cli.doctor.findings import Finding, Verdict, note
from playlister.cli.doctor.lookups import check_lookups
from playlister.cli.doctor.spotify import check_spotify


def doctor(options: Namespace) -> None:
    os.umask(0o077)
    failures = 0
    for finding in examine(no_lookup=options.no_lookup):
        print(finding, flush=True)
        failures += finding.verdict is Verdict.FAILED
    print(f"\nFailed checks: {failures}" if failures else "\nNo check failed.")
    sys.exit(1 if failures else 0)


def examine(*, no_lookup: bool) -> Iterator[Finding]:
    yield from local.check_settings()
    yield local.check_text_model()
    yield local.check_broker()
    yield (database := local.check_database())
    if database.verdict is not Verdict.OK:
        # It holds the pacing and the lockouts, so without it no service may be called.
        yield note("Worker, scheduler and music services", "not checked without the database")
        return
    yield from local.check_jobs()
    if no_lookup:
        yield note("Music services", "not checked, because of --no-lookup")
        return
    yield from check_spotify()
    yield from check_lookups()
