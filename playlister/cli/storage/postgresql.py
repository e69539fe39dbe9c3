"""PostgreSQL's side of a backup: a CSV file for each table.

Not pg_dump, which would have to be installed, and as new as the server, before any upgrade could
run; nor could pg_restore share one transaction with the rest of a restore.
"""

import csv
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from django.db import OperationalError, connection, transaction

from playlister.cli.storage import schema

LOCK_TRIES = 60


def _listed(names: Iterable[str]) -> str:
    return ", ".join(map(connection.ops.quote_name, names))


def _on_tables(statement: str, tables: list[str]) -> None:
    if tables:
        with connection.cursor() as cursor:
            cursor.execute(statement.format(_listed(tables)))


@contextmanager
def snapshot() -> Iterator[None]:
    tables = schema.tables()
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
        # Before the first query fixes the moment, or a restore could swap the tables under it.
        _on_tables("LOCK {} IN ACCESS SHARE MODE", tables)
        yield


@contextmanager
def exclusive() -> Iterator[None]:
    with transaction.atomic():
        for _ in range(LOCK_TRIES):
            # Giving way sooner than PostgreSQL looks for deadlocks spares the pages and the jobs.
            with suppress(OperationalError), transaction.atomic():
                _on_tables("SET LOCAL lock_timeout = '500ms'; LOCK {}", schema.tables())
                break
        else:
            raise OperationalError("another program keeps its tables locked")
        yield


def dump(folder: Path) -> None:
    with connection.cursor() as cursor, connection.wrap_database_errors:
        for table in schema.tables():
            with (folder / f"{table}.csv").open("wb") as file:
                cursor.copy_expert(f"COPY {_listed([table])} TO STDOUT CSV HEADER", file)


def is_whole(folder: Path) -> bool:
    """The server checks each row as it is loaded, and a bad one undoes the whole restore."""
    return (folder / "django_migrations.csv").is_file()


def load(folder: Path, migrations: list[schema.Key]) -> None:
    _on_tables("DROP TABLE {}", schema.tables())
    schema.apply([each for each in schema.pending() if (each.app_label, each.name) in migrations])
    tables = schema.tables()
    _on_tables("TRUNCATE {}", tables)
    with connection.cursor() as cursor, connection.wrap_database_errors:
        for table in tables:
            with (folder / f"{table}.csv").open("rb") as file:
                columns = _listed(next(csv.reader([file.readline().decode()])))
                cursor.copy_expert(f"COPY {_listed([table])} ({columns}) FROM STDIN CSV", file)
    connection.check_constraints()


def _sequences() -> dict[str, str]:
    with connection.cursor() as cursor:
        return {
            table: _listed([sequence["name"]])
            for table in schema.tables()
            for sequence in connection.introspection.get_sequences(cursor, table)
        }


def last_ids() -> dict[str, int]:
    last = {}
    with connection.cursor() as cursor:
        for table, sequence in _sequences().items():
            cursor.execute(f"SELECT last_value FROM {sequence}")
            last[table] = cursor.fetchone()[0]
    return last


def skip_ids(used: Mapping[str, int]) -> None:
    with connection.cursor() as cursor:
        for table, sequence in _sequences().items():
            cursor.execute(
                f"SELECT setval(%s, greatest(last_value, %s)) FROM {sequence}",
                [sequence, used.get(table, 0)],
            )
