"""Puts a backup in place in one transaction, so no running process sees it half done."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from django.apps import apps
from django.conf import settings
from django.contrib.sessions.models import Session
from django.db import DatabaseError, transaction
from django.db.models import Min
from django.test.utils import override_settings

from accounts.crypto import SecretField
from playlister.cli.storage import archive, schema
from playlister.jobs.models import Pace, State
from playlister.jobs.queue import active_jobs, start_tidying
from playlister.publishing.models import Change, Outcome

SERIES = "before-restore"
STOPPED = "A backup was restored, which stopped this. Look in Spotify before you save it again."


@dataclass(frozen=True)
class Restored:
    made_at: datetime
    replaced: Path | None
    stopped_saves: int


def restore_from(file: Path) -> Restored:
    engine = archive.engine()
    with archive.scratch(settings.DATA_DIR) as folder:
        manifest = archive.unpack(file, folder)
        with engine.exclusive():
            replaced = archive.write(archive.dated(SERIES)) if schema.applied() else None
            used_ids, paces = engine.last_ids() if replaced else {}, _paces()
            engine.load(folder, manifest.migrations)
            engine.skip_ids(manifest.last_ids)
            schema.apply(schema.pending())
            # Running processes hold ids in caches and jobs. None may come to mean another row.
            engine.skip_ids(used_ids)
            for pace in paces:  # a lockout is about now, whatever the backup knew
                pace.save()
            if (key := folder / archive.KEY).exists():
                _encrypt_anew(key.read_text())
            Session.objects.all().delete()  # some have been signed out since
            stopped_saves = _stop_work()
    archive.prune(SERIES)
    start_tidying()  # which starts autopilots anew
    return Restored(manifest.made_at, replaced, stopped_saves)


def _paces() -> list[Pace]:
    with suppress(DatabaseError), transaction.atomic():  # it may be empty, or of another schema
        return list(Pace.objects.all())
    return []


def _encrypt_anew(old_key: str) -> None:
    """The key in use stays: running processes have read it, and it makes the owner link."""
    for model in apps.get_models():
        if names := [each.name for each in model._meta.fields if isinstance(each, SecretField)]:
            with override_settings(SECRET_KEY=old_key):
                rows = list(model._default_manager.all())
            for row in rows:
                row.save(update_fields=names)


def _stop_work() -> int:
    """What was still to be written then may have been written since, and would be doubled."""
    active_jobs().update(state=State.CANCELLED)
    unfinished = Change.objects.filter(outcome=Outcome.OPEN)
    saves = unfinished.values("approval").distinct().count()
    one_a_playlist = unfinished.values("playlist").annotate(first=Min("pk")).values("first")
    Change.objects.filter(pk__in=one_a_playlist).update(note=STOPPED)
    unfinished.update(outcome=Outcome.SKIPPED, sent=None)
    return saves
