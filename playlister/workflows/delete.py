"""Disconnect and delete my data."""

from django.db import connection, transaction

from accounts.models import User
from playlister.jobs.models import Job


def delete_everything(user: User) -> None:
    """All else hangs on the user. A worker finds its job gone at its next step, and stops."""
    with transaction.atomic():
        Job.objects.filter(user=user).delete()  # first: this waits for steps that are being stored
        user.delete()
    if connection.vendor == "sqlite" and not connection.in_atomic_block:
        with connection.cursor() as cursor:  # or the old pages would linger in the log
            cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
