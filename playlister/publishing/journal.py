"""Keeps the journal for one change: what is about to be sent, and what came of it."""

from collections.abc import Callable
from functools import cached_property
from typing import Any

import spotipy
from django.db import transaction
from django.utils import timezone

from playlister.jobs.models import Job
from playlister.jobs.steps import Wait, save_checkpoint
from playlister.library.decisions import return_unwritten
from playlister.publishing.models import Change, Outcome, Save
from playlister.sources.errors import SourceError, Unavailable
from playlister.sources.spotify import Spotify
from playlister.sources.spotify_shapes import Playlist

# A request whose reply was lost may still be on its way through Spotify. Not finding its effect
# counts as proof only after this long.
SETTLE_SECONDS = 10


class Skip(Exception):
    """The change is not to be carried out. A text, if there is one, is for the person."""


class Writer:
    """A worker's access to one person's Spotify account, for one slice of a job."""

    def __init__(self, job: Job, spotify: Spotify) -> None:
        self.job = job
        self.spotify = spotify
        self.created: set[int] = set()  # targets made in this slice

    @cached_property
    def playlists(self) -> dict[str, Playlist]:
        """The person's playlists by id, read once and then kept in step with our own writes."""
        return {playlist.id: playlist for playlist in self.spotify.playlists()}

    def is_untouched(self, change: Change) -> bool:
        """Whether its playlist was created moments ago, so that it need not be read."""
        return change.playlist_id in self.created and change.on_new_playlist

    def forget_playlists(self) -> None:
        vars(self).pop("playlists", None)

    @transaction.atomic
    def record(self, change: Change) -> None:
        save_checkpoint(self.job)  # a worker that has lost the job may not touch the journal
        change.save()
        change.playlist.save()

    @transaction.atomic
    def finish(self, change: Change, outcome: Outcome = Outcome.DONE, note: str = "") -> None:
        change.outcome, change.sent, change.note = outcome, None, note or change.note
        self.record(change)
        if change.approval.is_filing and (mirror := change.playlist.mirror):
            return_unwritten(mirror, list(set(change.songs) - change.refiled()))

    def send(self, change: Change, request: Callable[[spotipy.Spotify], Any], **sent: Any) -> Any:
        """Journal a request, then send it. `sent` is what reading back will need."""
        if Save.objects.filter(undoes=change.approval_id).exists():
            raise Skip
        change.sent, change.sent_at = sent, timezone.now()
        self.record(change)
        try:
            return self.spotify.call(request)
        except SourceError as error:
            # Even a refusal is read back. But then what is found is likelier the person's doing.
            change.sent["turned_down"] = not isinstance(error, Unavailable)
            change.sent_at = timezone.now()
            self.record(change)
            raise


def let_settle(change: Change) -> None:
    """Call when reading back has found no trace of a request that would do harm if it came late."""
    if change.sent and change.sent_at and not change.sent.get("turned_down"):
        wait = SETTLE_SECONDS - (timezone.now() - change.sent_at).total_seconds()
        if wait > 0:
            raise Wait(wait)
