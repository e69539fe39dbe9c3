import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("library", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="SongLyrics",
            fields=[
                (
                    "song",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="lyrics",
                        serialize=False,
                        to="library.song",
                    ),
                ),
                ("text", models.TextField(blank=True)),
                ("instrumental", models.BooleanField(default=False)),
                ("asked_at", models.DateTimeField(null=True)),
                ("reading", models.BinaryField(null=True)),
                ("read_with", models.TextField(blank=True)),
            ],
        ),
        migrations.AddField(
            model_name="library",
            name="fetches_lyrics",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="playlist",
            name="ticked",
            field=models.BooleanField(null=True),
        ),
        migrations.AddField(
            model_name="playlist",
            name="unread",
            field=models.TextField(
                blank=True,
                choices=[
                    ("waiting", "Waiting to be read."),
                    (
                        "hidden",
                        "Spotify will not show it: it is private, deleted, or one of Spotify’s own.",
                    ),
                    ("over budget", "The calls for this request ran out. Ask again to go on."),
                    ("too long", "It is too long to read within the calls of one request."),
                ],
            ),
        ),
        migrations.AlterField(
            model_name="playlist",
            name="origin",
            field=models.TextField(
                choices=[
                    ("spotify", "Spotify"),
                    ("file", "File"),
                    ("made", "Made"),
                    ("followed", "Followed"),
                    ("generated", "Generated"),
                ]
            ),
        ),
        migrations.CreateModel(
            name="Decision",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "verdict",
                    models.TextField(
                        choices=[
                            ("accepted", "Accepted"),
                            ("guessed", "Guessed"),
                            ("rejected", "Rejected"),
                            ("undone", "Undone"),
                            ("skipped", "Skipped"),
                            ("dismissed", "Dismissed"),
                        ]
                    ),
                ),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                ("written_at", models.DateTimeField(null=True)),
                (
                    "library",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="decisions",
                        to="library.library",
                    ),
                ),
                (
                    "playlist",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="decisions",
                        to="library.playlist",
                    ),
                ),
                (
                    "song",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="decisions",
                        to="library.song",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        models.F("song"), models.F("playlist"), name="one_decision_a_pair"
                    )
                ],
            },
        ),
    ]
