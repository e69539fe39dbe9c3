"""A backup is one zip: the database, a manifest and, if the data folder holds it, the key."""

import os
import sqlite3
import tempfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from datetime import datetime
from pathlib import Path
from typing import Protocol
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from django.conf import settings
from django.db import DatabaseError, connection
from django.utils import timezone
from pydantic import BaseModel, ValidationError

from playlister import __version__
from playlister.cli.storage import postgresql, schema, sqlite
from playlister.environment import text

MANIFEST, KEY = "manifest.json", "secret-key"
KEEP_AUTOMATIC = 5  # of each series


class BackupError(Exception):
    """Its text is for the person."""


class Damaged(DatabaseError):
    """SQLite's own check has found fault with the file."""


class Engine(Protocol):
    def snapshot(self) -> AbstractContextManager[None]:
        """Inside, `dump` sees one moment, and holds nobody up."""

    def exclusive(self) -> AbstractContextManager[None]:
        """One transaction, while nobody else writes."""

    def dump(self, folder: Path) -> None: ...
    def is_whole(self, folder: Path) -> bool: ...
    def load(self, folder: Path, migrations: list[schema.Key]) -> None: ...

    def last_ids(self) -> dict[str, int]:
        """The highest id that each table has ever given out."""

    def skip_ids(self, used: Mapping[str, int]) -> None: ...


class Manifest(BaseModel):
    playlister: str
    made_at: datetime
    database: str
    migrations: list[schema.Key]
    last_ids: dict[str, int]


def engine() -> Engine:
    return sqlite if connection.vendor == "sqlite" else postgresql


def dated(series: str, folder: Path | None = None) -> Path:
    return (folder or _backups()) / f"{series}-{timezone.now():%Y%m%d-%H%M%S}.zip"


def _backups() -> Path:
    return Path(settings.DATA_DIR, "backups")


def prune(series: str, keep: int = KEEP_AUTOMATIC) -> None:
    for old in sorted(_backups().glob(f"{series}-*.zip"), key=os.path.getmtime)[:-keep]:
        old.unlink()


def explain(problem: BaseException, folder: Path) -> str:
    code = getattr(problem.__cause__ or problem, "sqlite_errorname", "")
    if isinstance(problem, Damaged) or code.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")):
        return (
            f"The database is damaged ({problem}). Stop Playlister, move {sqlite.FILE}* out of "
            f"{settings.DATA_DIR}, and run: playlister restore FILE"
        )
    if isinstance(problem, OSError) or code.startswith(("SQLITE_FULL", "SQLITE_IOERR")):
        return (
            f"Cannot write in {folder}: {getattr(problem, 'strerror', problem)}. Check that it "
            "can be written to, and has room for twice the database."
        )
    return f"Cannot use the database: {problem}"


@contextmanager
def scratch(parent: Path) -> Iterator[Path]:
    """A folder that its owner alone can read."""
    try:
        if parent == _backups():
            parent.mkdir(mode=0o700, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix="unfinished-", dir=parent) as folder:
            yield Path(folder)
    except (OSError, sqlite3.Error, DatabaseError) as problem:
        raise BackupError(f"Nothing was changed. {explain(problem, parent)}") from problem


def back_up(out: Path) -> Path:
    with engine().snapshot():
        return write(out)


def write(out: Path) -> Path:
    """The file appears whole or not at all."""
    with scratch(out.parent) as folder:
        engine().dump(folder)
        manifest = Manifest(
            playlister=__version__,
            made_at=timezone.now(),
            database=connection.display_name,
            migrations=schema.applied(),
            last_ids=engine().last_ids(),
        )
        (folder / MANIFEST).write_text(manifest.model_dump_json())
        if not text("PLAYLISTER_SECRET_KEY"):
            (folder / KEY).write_text(settings.SECRET_KEY)
        members, draft = sorted(folder.iterdir()), folder / "draft"
        draft.touch(0o600)
        with draft.open("wb") as stream:
            with ZipFile(stream, "w", ZIP_DEFLATED, compresslevel=1) as archive:
                for member in members:
                    member.chmod(0o600)  # unzip gives it this mode again
                    archive.write(member, member.name)
            stream.flush()
            os.fsync(stream.fileno())
        return draft.replace(out)


def unpack(file: Path, folder: Path) -> Manifest:
    """Refuses a file that is damaged, or that this Playlister could not use."""
    damaged = BackupError(f"{file} is damaged, or is not a file that `playlister backup` made.")
    try:
        stream = file.open("rb")
    except OSError as problem:
        raise BackupError(f"Cannot read {file}: {problem.strerror}.") from None
    try:
        with stream, ZipFile(stream) as archive:
            manifest = Manifest.model_validate_json(archive.read(MANIFEST))
            archive.extractall(folder)  # which compares each checksum
    except (BadZipFile, EOFError, KeyError, RuntimeError, ValidationError, zlib.error):
        raise damaged from None
    if manifest.database != connection.display_name:
        raise BackupError(
            f"{file} is a backup of {manifest.database}, and this Playlister uses "
            f"{connection.display_name}. DATABASE_URL chooses between them."
        )
    if schema.unknown(manifest.migrations):
        raise BackupError(
            f"{file} is from a newer Playlister ({manifest.playlister}). Upgrade this one first."
        )
    if not engine().is_whole(folder):
        raise damaged
    return manifest
