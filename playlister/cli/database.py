"""Gets the database ready for use."""

import sys
from contextlib import suppress
from pathlib import Path

from django.core.management import call_command
from django.db import DatabaseError, connection

from playlister.cli.storage import archive, schema


def prepare_database() -> None:
    if connection.vendor == "sqlite":
        _make_private(Path(connection.settings_dict["NAME"]))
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


def _make_private(file: Path) -> None:
    """Whatever the folder and the umask allow. SQLite gives its other files this one's mode."""
    with suppress(OSError):  # connecting says what is wrong
        if not file.exists():
            file.touch(0o600)
        file.chmod(0o600)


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
