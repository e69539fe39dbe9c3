"""Autopilot: one lasting job for each library, which the scheduler wakes when a run is due."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from playlister.jobs.models import Job, State
from playlister.jobs.steps import Progress, Steps, Wait, persistent, save_checkpoint
from playlister.library.models import Library
from playlister.plans.inbox import Inbox
from playlister.plans.models import Autopilot, Learning
from playlister.plans.ranking import RANKING
from playlister.sources.errors import Problem
from playlister.workflows import filing
from playlister.workflows.create import keep_fresh
from playlister.workflows.library_jobs import AUTOPILOT, SYNC, library_of
from playlister.workflows.parts import parts_of, until_woken
from playlister.workflows.save import resume_publishing

TRY_AGAIN_AFTER = timedelta(hours=1)


@transaction.atomic
def switch_on(library: Library, hours: int, *, old_likes_too: bool) -> None:
    pilot, _ = Autopilot.objects.select_for_update().get_or_create(library=library)
    now = timezone.now()
    since = pilot.since if pilot.hours and pilot.since else now
    pilot.hours, pilot.since, pilot.next_at = hours, None if old_likes_too else since, now
    pilot.save()
    AUTOPILOT.start(library)


@transaction.atomic
def switch_off(library: Library) -> None:
    Autopilot.objects.filter(library=library).update(hours=None, problem="")
    AUTOPILOT.cancel(library)


@transaction.atomic
def run_now(user_id: int, *, only_if_paused: bool = False) -> None:
    pilots = Autopilot.objects.filter(library__user=user_id).exclude(hours=None)
    for pilot in pilots.exclude(problem="") if only_if_paused else pilots:
        pilots.filter(pk=pilot.pk).update(next_at=timezone.now(), problem="")
        AUTOPILOT.start(pilot.library)


@persistent()
def autopilot(job: Job) -> Steps:
    library = library_of(job)
    while pilot := Autopilot.objects.filter(library=library).exclude(hours=None).first():
        if (wait := (pilot.next_at - timezone.now()).total_seconds()) > 0:
            raise Wait(wait)
        if problem := _sync(pilot):
            retry_at = timezone.now() + TRY_AGAIN_AFTER
            Autopilot.objects.filter(pk=pilot.pk).update(problem=problem, next_at=retry_at)
        else:
            for plan in library.plans.filter(keep_fresh=True):
                keep_fresh(plan, job)
                resume_publishing(library.user_id)  # it may be switched off before it files
            _file(job, pilot)
        yield Progress()


def _sync(pilot: Autopilot) -> str:
    """Waits for a sync that began after the run fell due. Gives the reason if there is none."""
    library = pilot.library
    run = SYNC.latest(library)  # first: it notes its success before it ends
    if Learning.objects.filter(library=library, synced_at__gte=pilot.next_at).exists():
        return ""
    if run and run.state == State.FAILED and run.created_at >= pilot.next_at:
        return run.problem
    if Library.objects.get(pk=library.pk).user.must_reconnect:
        return Problem.RECONNECT
    if not (run and run.active):
        run = SYNC.start(library)
    raise until_woken(parts_of(run.pk))


@transaction.atomic
def _file(job: Job, pilot: Autopilot) -> None:
    save_checkpoint(job)  # nothing is filed once it has been switched off
    library, now, ranking = pilot.library, timezone.now(), RANKING.get(pilot.library)
    assert ranking and pilot.hours
    inbox = Inbox(library, ranking)
    since = pilot.since.timestamp() if pilot.since else None
    songs = [each for each in inbox.confident if since is None or (each.liked_at or 0) > since]
    filing.guess(inbox, songs)
    resume_publishing(library.user_id)
    Autopilot.objects.filter(pk=pilot.pk).update(
        ran_at=now,
        filed=len(songs),
        left=len(Inbox(library, ranking).waiting),
        problem="",
        next_at=now + timedelta(hours=pilot.hours),
    )
