"""Reads other people's playlists, on request and within a budget of calls."""

import re
from math import ceil

from django.db import transaction
from django.db.models import QuerySet

from playlister.jobs.models import Job
from playlister.jobs.steps import Progress, Steps
from playlister.library import sync
from playlister.library.clients import spotify_for
from playlister.library.limits import MOST_FOLLOWED
from playlister.library.models import Library, Origin, Playlist, Unread
from playlister.plans.layout import PlanError
from playlister.sources.errors import Problem, Refused
from playlister.sources.records import SPOTIFY_ID
from playlister.sources.spotify import PAGE, Spotify
from playlister.workflows.library_jobs import READ_FOLLOWED, library_of
from playlister.workflows.sync import sync_anew

BUDGET = 100  # calls for one request, which leaves most of a day's quota for the person's own music
LINK = re.compile(
    rf"(?:(?:https?://)?open\.spotify\.com/(?:[\w-]+/)*|spotify:(?:user:[^:]+:)?)"
    rf"playlist[/:]({SPOTIFY_ID.pattern})\b"
)


def _followed(library: Library) -> QuerySet[Playlist]:
    return library.playlists.filter(origin=Origin.FOLLOWED)


def _want(library: Library, spotify_id: str, **fields: str) -> None:
    wanted = fields | {"unread": Unread.WAITING}
    library.playlists.update_or_create(
        origin=Origin.FOLLOWED, external_id=spotify_id, defaults=wanted
    )


@transaction.atomic
def follow_link(library: Library, link: str) -> None:
    if not (found := LINK.search(link)):
        raise PlanError(
            "That is not a playlist’s link. In Spotify, choose Share, then Copy link to playlist."
        )
    Library.objects.select_for_update().get(pk=library.pk)
    own = library.playlists.filter(origin__in=[Origin.SPOTIFY, Origin.MADE], gone=False)
    if own.filter(external_id=found[1]).exists():
        raise PlanError("That playlist is your own, and is in the list already.")
    if _followed(library).exclude(external_id=found[1]).count() >= MOST_FOLLOWED:
        raise PlanError(
            f"The limit is {MOST_FOLLOWED} of other people’s playlists. Forget one first."
        )
    _want(library, found[1])
    READ_FOLLOWED.start(library)


def list_followed(job: Job) -> Steps:
    library = library_of(job)
    spotify = spotify_for(library.user_id)
    theirs = [each for each in spotify.playlists() if each.owner.id != spotify.user_id]
    with transaction.atomic():
        Library.objects.select_for_update().get(pk=library.pk)
        known = {playlist.external_id: playlist for playlist in _followed(library)}
        room = max(MOST_FOLLOWED - len(known), 0)
        new = [each for each in theirs if each.id not in known]
        for each in [each for each in theirs if each.id in known] + new[:room]:
            old = known.get(each.id)
            hopeless = old and old.unread in (Unread.HIDDEN, Unread.TOO_LONG)
            if not (old and (hopeless or sync.is_current(old, each.snapshot_id))):
                _want(library, each.id, name=each.name)
        READ_FOLLOWED.start(library)
    yield Progress(1, 1)


def read_followed(job: Job) -> Steps:
    library = library_of(job)
    spotify, state = spotify_for(library.user_id), job.checkpoint
    state.setdefault("left", BUDGET)
    waiting = _followed(library).filter(unread=Unread.WAITING).order_by("pk")
    while playlist := waiting.filter(pk=state.get("playlist")).first() or waiting.first():
        if playlist.pk != state.get("playlist"):
            state |= {"playlist": playlist.pk, "place": None, "snapshot": None}
        try:
            yield from _read(job, spotify, playlist)
        except Refused as refusal:
            if refusal.problem is not Problem.REFUSED:
                raise
            playlist.unread = Unread.HIDDEN
        playlist.memberships.exclude(staged_by=None).delete()
        waiting.filter(pk=playlist.pk).update(name=playlist.name, unread=playlist.unread)
        state["playlist"] = None
        yield Progress(BUDGET - state["left"], BUDGET)
    sync_anew(library)


def _read(job: Job, spotify: Spotify, playlist: Playlist) -> Steps:
    """Leaves the outcome in `playlist.unread`."""
    state = job.checkpoint
    playlist.unread = Unread.OVER_BUDGET
    if state["snapshot"] is None:
        if state["left"] < 2:
            return
        state["left"] -= 1
        about = spotify.playlist(playlist.external_id)
        playlist.name, state["snapshot"] = about.name, about.snapshot_id
        playlist.save(update_fields=["name"])
    if not sync.is_current(playlist, state["snapshot"]):
        state["left"] -= 1  # each call is paid for before it is made, since a refusal counts too
        for done, total, _ in sync.read_list(job, spotify, playlist, state["snapshot"]):
            if not state["place"]:
                break
            if ceil((total - done) / PAGE) > state["left"]:
                if total > (BUDGET - 1) * PAGE:
                    playlist.unread = Unread.TOO_LONG
                return
            yield Progress(BUDGET - state["left"], BUDGET)
            state["left"] -= 1
    playlist.unread = ""
