"""Gets the database ready for use."""

import sys

from django.core.management import call_command
from django.db import DatabaseError, connection

from playlister.cli.storage import archive, schema


def prepare_database() -> None:
    try:
        applied = schema.applied()
        if schema.unknown(applied):
            sys.exit(schema.FROM_NEWER)
        if schema.pending():
            if applied:
                _back_up(len(applied))
            call_command("migrate", verbosity=0, skip_checks=True)
    except DatabaseError as problem:
        sys.exit(f"Cannot use the database: {problem}")
    connection.close()


def _back_up(schema_number: int) -> None:
    series = f"before-migration-{schema_number}"
    try:
        path = archive.back_up(archive.dated(series))
    except archive.BackupError as problem:
        sys.exit(f"{problem}\nThe database needs an upgrade, which waits for this backup.")
    # A migration that fails at every restart must not crowd out the backup from before it.
    archive.prune(series, keep=1)
    archive.prune("before-migration")
    print(f"Upgrading the database. It is backed up in {path}", file=sys.stderr)
