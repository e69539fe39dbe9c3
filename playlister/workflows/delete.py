"""Disconnect and delete my data."""

from django.db import connection, transaction

from accounts.models import User
from playlister.jobs import queue
from playlister.jobs.models import Job
from playlister.plans.memory import release_memory


def delete_everything(user: User) -> None:
    """All else hangs on the user. A worker finds its job gone at its next step, and stops."""
    with transaction.atomic():
        Job.objects.filter(user=user).delete()  # first: this waits for steps that are being stored
        user.delete()
        queue.start("tidy", "tidy", None)  # so that the worker lets go of their songs too
    release_memory()
    if connection.vendor == "sqlite" and not connection.in_atomic_block:
        with connection.cursor() as cursor:  # or the old pages would linger in the log
            cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
