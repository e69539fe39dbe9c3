"""Brings a whole library up to date: its likes, its playlists, lookups, and what is learned."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from playlister.jobs.models import Job
from playlister.jobs.steps import Progress, Steps, Wait, save_checkpoint
from playlister.library.models import Library
from playlister.plans.models import Learning
from playlister.plans.ranking import RANKING
from playlister.sources.errors import Problem, Refused
from playlister.workflows import library_jobs as jobs
from playlister.workflows.organize import resume_organizing
from playlister.workflows.parts import (
    PLAYLISTS,
    SONGS,
    UNTIL_WOKEN,
    lost_its_grant,
    parts_of,
    start_part,
    start_signals,
    still_reading,
    until_woken,
)
from playlister.workflows.save import resume_publishing

STALE_AFTER = timedelta(minutes=30)
ASK_EVERY = 2


def sync_if_stale(library: Library) -> Job | None:
    """Gives the latest sync. One that has just failed is left for the person to see."""
    learning, _ = Learning.objects.get_or_create(library=library)
    run = jobs.SYNC.latest(library)
    if run and (run.active or timezone.now() - run.created_at < STALE_AFTER):
        return run
    return jobs.SYNC.start(library) if library.follows_spotify or not learning.synced_at else run


@transaction.atomic
def sync_anew(library: Library) -> None:
    """For when songs have come or gone, which a sync that is under way would not notice."""
    if Learning.objects.filter(library=library).update(synced_at=None):
        jobs.SYNC.cancel(library)
        jobs.SYNC.start(library)


def sync_after_sign_in(user_id: int) -> None:
    """The last run or sync may have failed for want of a grant, or have had only files to go by."""
    for library in Library.objects.filter(user=user_id, is_demo=False):
        resume_organizing(library)
        if not (run := jobs.SYNC.active(library)) or lost_its_grant(run):
            sync_anew(library)


def sync(run: Job) -> Steps:
    library = jobs.library_of(run)
    if not (parts := parts_of(run.pk)):
        _begin(run, library)
        raise Wait(UNTIL_WOKEN)
    if still_reading(parts, SONGS, PLAYLISTS):
        raise until_woken(parts)
    if any(part.active for part in parts.values()):
        if not RANKING.stamp(library):  # the first lookups take minutes
            _learn_once(run, library, "first")
        raise Wait(UNTIL_WOKEN)

    news = _learn_once(run, library, "last")
    learner = jobs.LEARN.active(library)  # asked first: it counts its work before it ends
    if not Learning.objects.filter(library=library, studied__gte=news).update(
        synced_at=run.created_at
    ):
        raise Wait(ASK_EVERY) if learner else Refused("nothing was learned", Problem.INTERNAL)
    jobs.AUTOPILOT.wake(library)
    resume_publishing(library.user_id)  # Spotify answers, so whatever stopped them is over
    if library.fetches_lyrics and not jobs.FETCH_LYRICS.active(library):
        jobs.FETCH_LYRICS.start(library)
    yield Progress(1, 1)


@transaction.atomic
def _begin(run: Job, library: Library) -> None:
    Library.objects.select_for_update().get(pk=library.pk)
    if jobs.ORGANIZE.active(library):  # two readers of one list would spoil each other's pages
        raise Wait(ASK_EVERY)
    save_checkpoint(run)
    Learning.objects.get_or_create(library=library)
    if library.follows_spotify:
        start_part(run, "likes", SONGS)
        start_part(run, "playlists", PLAYLISTS)
    start_signals(run, library)


@transaction.atomic
def _learn_once(run: Job, library: Library, occasion: str) -> int:
    """Gives the count of news that learning must reach."""
    if occasion not in run.checkpoint:
        jobs.learn_again(library, songs_changed=True)
        run.checkpoint[occasion] = Learning.objects.get(library=library).news
        save_checkpoint(run)
    return int(run.checkpoint[occasion])
