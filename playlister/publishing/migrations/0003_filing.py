from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("plans", "0002_filing"),
        ("publishing", "0002_target"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="save",
            name="likes_until",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="save",
            name="purpose",
            field=models.TextField(
                choices=[
                    ("plan", "Plan"),
                    ("removal", "Removal"),
                    ("inbox", "Inbox"),
                    ("autopilot", "Autopilot"),
                    ("refresh", "Refresh"),
                    ("undo", "Undo"),
                ],
                default="plan",
            ),
        ),
        migrations.AddField(
            model_name="target",
            name="stamps",
            field=models.JSONField(default=dict),
        ),
        migrations.AlterField(
            model_name="target",
            name="key",
            field=models.IntegerField(default=0),
        ),
        migrations.AlterField(
            model_name="target",
            name="status",
            field=models.TextField(
                choices=[
                    ("unmade", "Unmade"),
                    ("live", "Live"),
                    ("removed", "Removed"),
                    ("deleted", "Deleted"),
                    ("own", "Own"),
                ],
                default="unmade",
            ),
        ),
        migrations.AddConstraint(
            model_name="target",
            constraint=models.UniqueConstraint(
                models.F("user"),
                models.F("spotify_id"),
                condition=models.Q(("status", "own")),
                name="one_target_of_own",
            ),
        ),
    ]
