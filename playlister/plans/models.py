from functools import cached_property

from django.db import models

from playlister.library.models import Library, Playlist
from playlister.plans.layout import Layout


class PlanManager(models.Manager["Plan"]):
    def get_queryset(self) -> models.QuerySet["Plan"]:
        return super().get_queryset().defer("inputs", "vectors", "positions")


class Plan(models.Model):
    """The organising of one list: a library's likes or, with a source, one of its playlists."""

    library = models.ForeignKey(Library, models.CASCADE, related_name="plans")
    source = models.OneToOneField(Playlist, models.CASCADE, null=True, related_name="plan")
    provisional = models.BooleanField(default=False)
    coverage = models.JSONField(default=dict)  # how many "songs" there are, and have each signal
    missing_services = models.JSONField(default=list)

    # The workspace, so that regrouping in the web process needs neither lookups nor the model.
    inputs = models.BinaryField(default=bytes)
    vectors = models.BinaryField(default=bytes)
    fingerprint = models.TextField(blank=True)
    positions = models.BinaryField(default=bytes)  # the map, as float32 pairs
    positions_of = models.TextField(blank=True)  # the fingerprint and lean that it was drawn for

    objects = PlanManager()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["library"], condition=models.Q(source=None), name="one_plan_of_the_likes"
            )
        ]

    @property
    def subject(self) -> str:
        return (self.source.name or "Untitled playlist") if self.source else "Liked Songs"

    def newest_version(self) -> "Version | None":
        return self.versions.order_by("pk").last()


class Version(models.Model):
    """A layout as it stood after one action. The newest is the plan; undoing deletes it."""

    plan = models.ForeignKey(Plan, models.CASCADE, related_name="versions")
    action = models.TextField(blank=True)  # empty for the oldest, which cannot be undone
    content = models.TextField()  # a Layout, as JSON

    @cached_property
    def layout(self) -> Layout:
        return Layout.model_validate_json(self.content)
