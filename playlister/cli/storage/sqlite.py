"""SQLite's side of a backup, which is a copy of the database file."""

import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext
from pathlib import Path

from django.db import connection, transaction

from playlister.cli.storage import schema

FILE = "playlister.sqlite3"
DEFINITIONS = "SELECT type, name, sql FROM sqlite_master WHERE name NOT LIKE 'sqlite_%'"


def snapshot() -> AbstractContextManager[None]:
    return nullcontext()  # the one statement of `dump` sees one moment


@contextmanager
def exclusive() -> Iterator[None]:
    # Checks cannot be switched off inside a transaction, and migrations need them off.
    with connection.constraint_checks_disabled(), transaction.atomic():
        yield


def dump(folder: Path) -> None:
    # VACUUM leaves deleted rows behind. It cannot run in a restore's transaction.
    with closing(sqlite3.connect(connection.settings_dict["NAME"])) as database:
        database.execute("VACUUM INTO ?", [str(folder / FILE)])


def is_whole(folder: Path) -> bool:
    try:
        with closing(sqlite3.connect(folder / FILE)) as database:
            database.execute("SELECT 1 FROM django_migrations")
            return database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
    except sqlite3.DatabaseError:
        return False


def load(folder: Path, migrations: list[schema.Key]) -> None:
    """Row by row and not as a file, which running processes have open."""
    live, quoted = connection.connection, connection.ops.quote_name
    for table in schema.tables():
        live.execute(f"DROP TABLE {quoted(table)}")
    with closing(sqlite3.connect(folder / FILE)) as source:
        for kind, name, sql in source.execute(f"{DEFINITIONS} ORDER BY type != 'table'").fetchall():
            live.execute(sql)
            if kind == "table":
                rows = source.execute(f"SELECT * FROM {quoted(name)}")
                marks = ",".join("?" * len(rows.description))
                live.executemany(f"INSERT INTO {quoted(name)} VALUES ({marks})", rows)


def last_ids() -> dict[str, int]:
    with connection.cursor() as cursor:
        return dict(cursor.execute("SELECT name, seq FROM sqlite_sequence").fetchall())


def skip_ids(used: Mapping[str, int]) -> None:
    now = last_ids()
    with connection.cursor() as cursor:
        for table in used.keys() & schema.tables():
            last = max(used[table], now.get(table, 0))
            cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table])
            cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [table, last])
