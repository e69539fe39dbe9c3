import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Fact",
            fields=[
                ("key", models.TextField(primary_key=True, serialize=False)),
                ("value", models.JSONField(null=True)),
                ("expires_at", models.DateTimeField(db_index=True)),
            ],
        ),
        migrations.CreateModel(
            name="Library",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("is_demo", models.BooleanField(default=False)),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, to=settings.AUTH_USER_MODEL
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Playlist",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "origin",
                    models.TextField(
                        choices=[("spotify", "Spotify"), ("file", "File"), ("made", "Made")]
                    ),
                ),
                ("is_likes", models.BooleanField(default=False)),
                ("external_id", models.TextField(blank=True)),
                ("name", models.TextField(blank=True)),
                ("snapshot", models.TextField(blank=True)),
                ("read_at", models.DateTimeField(null=True)),
                ("gone", models.BooleanField(default=False)),
                (
                    "library",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="playlists",
                        to="library.library",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Song",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.TextField()),
                ("track_id", models.TextField(blank=True)),
                ("title", models.TextField(blank=True)),
                ("artists", models.JSONField(default=list)),
                ("artist_ids", models.JSONField(default=list)),
                ("album", models.TextField(blank=True)),
                ("release_date", models.TextField(blank=True)),
                ("duration_ms", models.BigIntegerField(null=True)),
                ("explicit", models.BooleanField(null=True)),
                ("popularity", models.IntegerField(null=True)),
                ("isrc", models.TextField(blank=True)),
                ("label", models.TextField(blank=True)),
                ("art_url", models.TextField(blank=True)),
                ("genres", models.JSONField(default=list)),
                ("features", models.JSONField(default=dict)),
                ("kind", models.TextField()),
                ("play_count", models.IntegerField(null=True)),
                ("last_played", models.DateTimeField(null=True)),
                ("matched_id", models.TextField(null=True)),
                (
                    "library",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="songs",
                        to="library.library",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Membership",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("added_at", models.DateTimeField(null=True)),
                ("added_by", models.TextField(blank=True)),
                ("staged_by", models.BigIntegerField(null=True)),
                (
                    "playlist",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="memberships",
                        to="library.playlist",
                    ),
                ),
                (
                    "song",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="memberships",
                        to="library.song",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="TextVector",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.TextField()),
                ("vector", models.BinaryField()),
                (
                    "library",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        to="library.library",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Upload",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("names", models.JSONField()),
                ("counts", models.JSONField()),
                ("skipped", models.JSONField()),
                ("lone_list", models.TextField(blank=True)),
                ("lone_entries", models.JSONField(default=list)),
                ("new_likes", models.JSONField(default=list)),
                (
                    "library",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="uploads",
                        to="library.library",
                    ),
                ),
            ],
        ),
        migrations.AddConstraint(
            model_name="library",
            constraint=models.UniqueConstraint(
                models.F("user"), models.F("is_demo"), name="one_library_of_each_sort"
            ),
        ),
        migrations.AddConstraint(
            model_name="song",
            constraint=models.UniqueConstraint(
                models.F("library"), models.F("key"), name="one_song_a_key"
            ),
        ),
        migrations.AddConstraint(
            model_name="textvector",
            constraint=models.UniqueConstraint(
                models.F("library"), models.F("key"), name="one_vector_a_text"
            ),
        ),
    ]
