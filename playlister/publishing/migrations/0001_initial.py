import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("plans", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="MadePlaylist",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.IntegerField()),
                ("colour", models.TextField()),
                (
                    "status",
                    models.TextField(
                        choices=[
                            ("unmade", "Unmade"),
                            ("live", "Live"),
                            ("removed", "Removed"),
                            ("deleted", "Deleted"),
                        ],
                        default="unmade",
                    ),
                ),
                ("made_at", models.DateTimeField(null=True)),
                ("given_up", models.BooleanField(default=False)),
                ("title", models.TextField()),
                ("order", models.TextField()),
                ("songs", models.JSONField(default=list)),
                ("spotify_id", models.TextField(blank=True)),
                ("name", models.TextField(blank=True)),
                ("description", models.TextField(blank=True)),
                ("cover", models.TextField(blank=True)),
                ("tracks", models.JSONField(default=list)),
                (
                    "plan",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="made",
                        to="plans.plan",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, to=settings.AUTH_USER_MODEL
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Save",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("is_removal", models.BooleanField(default=False)),
                ("prefix", models.TextField(blank=True)),
                ("searches", models.IntegerField(default=0)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "plan",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="saves",
                        to="plans.plan",
                    ),
                ),
                (
                    "undoes",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="undo",
                        to="publishing.save",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, to=settings.AUTH_USER_MODEL
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Change",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "action",
                    models.TextField(
                        choices=[
                            ("create", "Create"),
                            ("rename", "Rename"),
                            ("describe", "Describe"),
                            ("add", "Add"),
                            ("take_out", "Take Out"),
                            ("reorder", "Reorder"),
                            ("cover", "Cover"),
                            ("remove", "Remove"),
                            ("restore", "Restore"),
                        ]
                    ),
                ),
                ("songs", models.JSONField(default=list)),
                ("details", models.JSONField(default=dict)),
                ("sent", models.JSONField(null=True)),
                ("sent_at", models.DateTimeField(null=True)),
                (
                    "outcome",
                    models.TextField(
                        choices=[
                            ("open", "Open"),
                            ("done", "Done"),
                            ("skipped", "Skipped"),
                            ("refused", "Refused"),
                        ],
                        db_index=True,
                        default="open",
                    ),
                ),
                ("written", models.JSONField(default=list)),
                ("missed", models.JSONField(default=list)),
                ("before", models.JSONField(default=dict)),
                ("note", models.TextField(blank=True)),
                (
                    "reverses",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="publishing.change",
                    ),
                ),
                (
                    "playlist",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="changes",
                        to="publishing.madeplaylist",
                    ),
                ),
                (
                    "approval",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="changes",
                        to="publishing.save",
                    ),
                ),
            ],
        ),
    ]
