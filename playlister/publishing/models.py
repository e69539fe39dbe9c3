from datetime import timedelta

from django.conf import settings
from django.db import models
from django.utils import timezone

from playlister.library.models import Origin, Playlist
from playlister.plans.models import Plan

# So new a playlist may be missing from Spotify's list, and the person has hardly edited it.
NEW_FOR = timedelta(minutes=2)
UNSEEN_COVER = "?"


class Status(models.TextChoices):
    UNMADE = "unmade"
    LIVE = "live"
    REMOVED = "removed"  # by Playlister
    DELETED = "deleted"  # by the person, in Spotify
    OWN = "own"  # the person made it, so it is only ever appended to


class Target(models.Model):
    """A playlist that Playlister writes to, as the finished writes in the journal have left it."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE)
    plan = models.ForeignKey(Plan, models.SET_NULL, null=True, related_name="made")
    key = models.IntegerField(default=0)  # of its playlist in the plan
    colour = models.TextField()
    status = models.TextField(choices=Status, default=Status.UNMADE)
    made_at = models.DateTimeField(null=True)
    given_up = models.BooleanField(default=False)  # it was to be removed, but had been edited

    # What the plan said when it was last saved. The next save writes only the difference.
    title = models.TextField()
    order = models.TextField()
    songs = models.JSONField(default=list)

    # What Playlister itself wrote. Whatever else Spotify shows is the person's doing.
    spotify_id = models.TextField(blank=True)
    name = models.TextField(blank=True)
    description = models.TextField(blank=True)
    cover = models.TextField(blank=True)  # its id, or UNSEEN_COVER if Spotify had not yet shown it
    tracks = models.JSONField(default=list)
    stamps = models.JSONField(default=dict)  # by track, Spotify's date for our copy of it

    class Meta:
        constraints = [
            models.UniqueConstraint(
                "user", "spotify_id", condition=models.Q(status="own"), name="one_target_of_own"
            )
        ]

    @property
    def mirror(self) -> Playlist | None:
        """The library's copy, if a sync has seen the playlist."""
        copies = Playlist.objects.filter(library__user=self.user_id, external_id=self.spotify_id)
        return copies.filter(origin__in=[Origin.SPOTIFY, Origin.MADE], is_likes=False).first()

    @property
    def is_new(self) -> bool:
        return bool(self.made_at and timezone.now() - self.made_at < NEW_FOR)


class Purpose(models.TextChoices):
    PLAN = "plan"
    REMOVAL = "removal"
    INBOX = "inbox"
    AUTOPILOT = "autopilot"
    REFRESH = "refresh"  # autopilot, keeping a generated playlist fresh
    UNDO = "undo"


FILING = (Purpose.INBOX, Purpose.AUTOPILOT)


class Save(models.Model):
    """One approval: a click on Save to Spotify, Remove, Accept or Undo, or a run of autopilot."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE)
    plan = models.ForeignKey(Plan, models.SET_NULL, null=True, related_name="saves")
    undoes = models.OneToOneField("self", models.CASCADE, null=True, related_name="undo")
    purpose = models.TextField(choices=Purpose, default=Purpose.PLAN)
    prefix = models.TextField(blank=True)
    likes_until = models.DateTimeField(null=True)  # later likes were unknown to the saved plan
    searches = models.IntegerField(default=0)  # calls spent on songs that have no Spotify id
    created_at = models.DateTimeField(auto_now_add=True)

    @property
    def is_filing(self) -> bool:
        return self.purpose in FILING


class Action(models.TextChoices):
    CREATE = "create"
    RENAME = "rename"
    DESCRIBE = "describe"
    ADD = "add"
    TAKE_OUT = "take_out"
    REORDER = "reorder"
    COVER = "cover"
    REMOVE = "remove"
    RESTORE = "restore"


class Outcome(models.TextChoices):
    OPEN = "open"
    DONE = "done"
    SKIPPED = "skipped"
    REFUSED = "refused"


class Change(models.Model):
    """The journal. Changes are carried out one at a time for each person, in the order of ids."""

    approval = models.ForeignKey(Save, models.CASCADE, related_name="changes")
    playlist = models.ForeignKey(Target, models.CASCADE, related_name="changes")
    reverses = models.ForeignKey("self", models.CASCADE, null=True, related_name="+")
    action = models.TextField(choices=Action)
    songs = models.JSONField(default=list)
    details = models.JSONField(default=dict)

    # A request whose reply has not been recorded. Spotify may or may not have carried it out.
    sent = models.JSONField(null=True)
    sent_at = models.DateTimeField(null=True)

    outcome = models.TextField(choices=Outcome, default=Outcome.OPEN, db_index=True)
    written = models.JSONField(default=list)  # the songs really added or taken out
    missed = models.JSONField(default=list)  # the songs that could not be added
    before = models.JSONField(default=dict)  # the details that would reverse it
    note = models.TextField(blank=True)  # for the person

    @property
    def dealt_with(self) -> set[int]:
        return {*self.written, *self.missed}

    @property
    def on_new_playlist(self) -> bool:
        """Whether this very save has lately created the playlist."""
        siblings = self.approval.changes.filter(playlist=self.playlist_id)
        return self.playlist.is_new and siblings.filter(action=Action.CREATE).exists()

    def later_filings(self) -> models.QuerySet["Change"]:
        """To the same playlist. What they hold is no longer this change's to take back."""
        return Change.objects.filter(
            playlist=self.playlist_id, pk__gt=self.pk, approval__purpose__in=FILING
        )

    def refiled(self) -> set[int]:
        return {song for later in self.later_filings() for song in later.songs}
