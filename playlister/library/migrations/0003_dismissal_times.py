from datetime import timedelta

from django.apps.registry import Apps
from django.db import migrations


def share_times(apps: Apps, schema_editor: object) -> None:
    """A dismissal's refusals were stored just before it, each with a time of its own."""
    decisions = apps.get_model("library", "Decision").objects
    for song, at in list(decisions.filter(verdict="dismissed").values_list("song", "at")):
        just_before = (at - timedelta(seconds=1), at)
        decisions.filter(song=song, verdict="rejected", at__range=just_before).update(at=at)


class Migration(migrations.Migration):
    dependencies = [("library", "0002_filing")]

    operations = [migrations.RunPython(share_times, migrations.RunPython.noop)]
