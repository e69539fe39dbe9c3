from django.conf import settings
from django.db import models
from django.utils import timezone


class State(models.TextChoices):
    QUEUED = "queued"
    RUNNING = "running"
    WAITING = "waiting"
    DONE = "done"
    FAILED = "failed"
    CANCELLED = "cancelled"


ACTIVE = [State.QUEUED, State.RUNNING, State.WAITING]


class Job(models.Model):
    """The truth about a piece of background work. A Celery message is only a nudge to look here."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True)
    parent = models.ForeignKey("self", models.CASCADE, null=True, related_name="children")
    kind = models.TextField()  # a key of settings.JOB_HANDLERS
    key = models.TextField(db_index=True)  # only one active job may hold it
    args = models.JSONField(default=dict)
    checkpoint = models.JSONField(default=dict)

    state = models.TextField(choices=State, default=State.QUEUED)
    # When the scheduler steps in: a wait is over, a lease has run out, or a message was lost.
    resume_at = models.DateTimeField(default=timezone.now)
    claims = models.IntegerField(default=0)  # tells a worker that its lease has passed to another
    woken = models.BooleanField(default=False)  # there was news for it while it ran
    failures = models.IntegerField(default=0)  # in a row
    problem = models.TextField(blank=True)

    done = models.IntegerField(default=0)
    total = models.IntegerField(default=0)
    seconds_left = models.FloatField(default=0)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        indexes = [models.Index(fields=["state", "resume_at"])]
        constraints = [
            models.UniqueConstraint(
                fields=["key"], condition=models.Q(state__in=ACTIVE), name="one_active_job_a_key"
            )
        ]

    @property
    def active(self) -> bool:
        return self.state in ACTIVE

    @property
    def held_up(self) -> bool:
        return self.state == State.WAITING and bool(self.problem)


class Pace(models.Model):
    """When a service may next be called, by any worker."""

    service = models.TextField(primary_key=True)
    next_at = models.DateTimeField(default=timezone.now)
    blocked_until = models.DateTimeField(default=timezone.now)
    quota = models.BooleanField(default=False)
