"""Which migrations the database has, and which this Playlister knows."""

from collections.abc import Collection
from pathlib import Path

from django.db import connection
from django.db.migrations import Migration
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

Key = tuple[str, str]  # an app's label and a migration's name

FROM_NEWER = (
    "A newer Playlister has upgraded this database. Go back to that version, or put back the "
    "backup that it took first, from the data folder's backups/, with: playlister restore FILE"
)


def is_missing() -> bool:
    """Asks without connecting, which would create SQLite's file."""
    return connection.vendor == "sqlite" and not Path(connection.settings_dict["NAME"]).exists()


def applied() -> list[Key]:
    return sorted(MigrationRecorder(connection).applied_migrations())


def unknown(keys: Collection[Key]) -> set[Key]:
    known = MigrationLoader(None).disk_migrations
    return set(keys) - set(known) - {key for each in known.values() for key in each.replaces}


def pending() -> list[Migration]:
    executor = MigrationExecutor(connection)
    return [each for each, _ in executor.migration_plan(executor.loader.graph.leaf_nodes())]


def tables() -> list[str]:
    """Ours, by the database's own record: a newer Playlister may have made some of them."""
    prefixes = ("django_", *(f"{app}_" for app, _ in applied()))
    return [name for name in connection.introspection.table_names() if name.startswith(prefixes)]


def apply(migrations: list[Migration]) -> None:
    """Unlike the `migrate` command, this works inside one transaction."""

    def after_each(action: str, *_: object) -> None:
        if action == "apply_success":  # PostgreSQL alters no table that has checks outstanding
            connection.check_constraints()

    MigrationExecutor(connection, after_each).migrate([], [(each, False) for each in migrations])
