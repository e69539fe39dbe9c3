import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("library", "0002_filing"),
        ("plans", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="plan",
            name="keep_fresh",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="plan",
            name="recipe",
            field=models.JSONField(null=True),
        ),
        migrations.CreateModel(
            name="Autopilot",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("hours", models.IntegerField(null=True)),
                ("since", models.DateTimeField(null=True)),
                ("ran_at", models.DateTimeField(null=True)),
                ("filed", models.IntegerField(default=0)),
                ("left", models.IntegerField(default=0)),
                ("problem", models.TextField(blank=True)),
                ("next_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "library",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="autopilot",
                        to="library.library",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Learning",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("method", models.TextField(blank=True)),
                ("synced_at", models.DateTimeField(null=True)),
                ("news", models.IntegerField(default=1)),
                ("studied", models.IntegerField(default=0)),
                ("pictured", models.JSONField(default=list)),
                (
                    "library",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="learning",
                        to="library.library",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Result",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.TextField()),
                ("stamp", models.TextField()),
                ("data", models.BinaryField()),
                (
                    "library",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="results",
                        to="library.library",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        models.F("library"), models.F("name"), name="one_result_a_name"
                    )
                ],
            },
        ),
    ]
