from typing import Any

from django.apps.registry import Apps
from django.db import migrations


def name_purposes(apps: Apps, schema_editor: object) -> None:
    saves: Any = apps.get_model("publishing", "Save").objects  # as it was then
    saves.filter(is_removal=True).update(purpose="removal")
    saves.exclude(undoes=None).update(purpose="undo")


class Migration(migrations.Migration):
    atomic = False  # PostgreSQL alters no table whose rows the same transaction has changed

    dependencies = [("publishing", "0003_filing")]

    operations = [
        migrations.RunPython(name_purposes, atomic=True),
        migrations.RemoveField("save", "is_removal"),
    ]
