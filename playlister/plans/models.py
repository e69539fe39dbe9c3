from functools import cached_property

from django.db import models
from django.utils import timezone

from playlister.library.models import Library, Origin, Playlist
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
    recipe = models.JSONField(null=True)  # how a generated plan's songs can be chosen anew
    keep_fresh = models.BooleanField(default=False)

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
        return self.source.title if self.source else "Liked Songs"

    @property
    def is_generated(self) -> bool:
        return bool(self.source and self.source.origin == Origin.GENERATED)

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


class Learning(models.Model):
    """How learning from a whole library stands."""

    library = models.OneToOneField(Library, models.CASCADE, related_name="learning")
    method = models.TextField(blank=True)  # of filing
    synced_at = models.DateTimeField(null=True)
    news = models.IntegerField(default=1)  # counts the times that its songs have changed
    studied = models.IntegerField(default=0)  # the count that the stored study and ranking are of
    pictured = models.JSONField(default=list)  # the playlists whose lyrics the person wants to see


class Result(models.Model):
    """Something that a worker has worked out about a library, and could work out again."""

    library = models.ForeignKey(Library, models.CASCADE, related_name="results", db_index=False)
    name = models.TextField()
    stamp = models.TextField()  # the same stamp means the same data
    data = models.BinaryField()

    class Meta:
        constraints = [models.UniqueConstraint("library", "name", name="one_result_a_name")]


class Autopilot(models.Model):
    library = models.OneToOneField(Library, models.CASCADE, related_name="autopilot")
    hours = models.IntegerField(null=True)  # between runs; null while it is switched off
    since = models.DateTimeField(null=True)  # likes up to then are left to the person
    ran_at = models.DateTimeField(null=True)
    filed = models.IntegerField(default=0)  # by the last run
    left = models.IntegerField(default=0)
    problem = models.TextField(blank=True)  # why the last try failed
    next_at = models.DateTimeField(default=timezone.now)
