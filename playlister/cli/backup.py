"""`playlister backup` and `playlister restore`."""

import os
import sqlite3
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.db import DatabaseError

from playlister.cli.storage import archive, schema
from playlister.cli.storage.restoring import restore_from


@contextmanager
def _explained() -> Iterator[None]:
    os.umask(0o077)
    try:
        yield
    except archive.BackupError as problem:
        sys.exit(str(problem))
    except (DatabaseError, sqlite3.Error) as problem:
        sys.exit(f"Nothing was changed. {archive.explain(problem, settings.DATA_DIR)}")


def backup(options: Namespace) -> None:
    with _explained():
        if not schema.applied():
            sys.exit("There is nothing to back up: Playlister has not used this database yet.")
        out = options.out
        if not out or out.is_dir():
            out = archive.dated("playlister", out)
        elif out.exists():
            sys.exit(f"{out} exists already. Choose another name, or a folder, for --out.")
        print(archive.back_up(out))


def restore(options: Namespace) -> None:
    with _explained():
        restored = restore_from(options.file)
    print(f"Restored the backup of {restored.made_at:%Y-%m-%d %H:%M} UTC. Everyone signs in again.")
    if restored.replaced:
        print(f"What it replaced is in {restored.replaced}")
    if restored.stopped_saves:
        print(f"Saves that were unfinished then, and will not go on: {restored.stopped_saves}")
    print(
        "Spotify is as it was. Playlists made since the backup now count as their owners' own, "
        "so look there before saving a plan again."
    )
