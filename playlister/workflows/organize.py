"""Organize my Liked Songs: the jobs that gather, and the one that plans when they have."""

from contextlib import suppress
from functools import partial

from django.db import transaction

from playlister.jobs import queue
from playlister.jobs.models import Job, State
from playlister.jobs.steps import Progress, Steps, Wait, save_checkpoint
from playlister.library.lanes import services_given_up
from playlister.library.models import Library, Origin, Playlist
from playlister.plans import history, maps
from playlister.plans.layout import PlanError
from playlister.plans.models import Plan
from playlister.sources.errors import Problem
from playlister.workflows.library_jobs import ORGANIZE, SYNC, learn_again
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


def _key(plan: Plan) -> str:
    """A generated plan gathers nothing, so it need not take turns with the others."""
    return f"generate {plan.pk}" if plan.is_generated else ORGANIZE.key(plan.library)


def latest_run(plan: Plan) -> Job | None:
    return Job.objects.filter(key=_key(plan), args__plan=plan.pk).order_by("pk").last()


@transaction.atomic
def start_organizing(library: Library, source: Playlist | None = None) -> Plan:
    Library.objects.select_for_update().get(pk=library.pk)
    plan, _ = library.plans.get_or_create(source=source)
    if running := queue.active_jobs().filter(key=_key(plan)).first():
        if running.args["plan"] == plan.pk:
            return plan
        raise PlanError("Another list is being organized. Let it finish, or cancel it, first.")
    run = queue.start("organize", _key(plan), library.user_id, plan=plan.pk)
    if plan.is_generated:
        return plan
    if SYNC.cancel(library):  # two readers of one list would spoil each other's pages
        SYNC.start(library)
    if library.follows_spotify and (not source or source.origin == Origin.SPOTIFY):
        start_part(run, "playlists" if source else "likes", SONGS)
    start_signals(run, library)
    return plan


@transaction.atomic
def resume_organizing(library: Library) -> None:
    """Begin again a run that stopped for want of a grant."""
    run = ORGANIZE.latest(library)
    if run and lost_its_grant(run) and (plan := library.plans.filter(pk=run.args["plan"]).first()):
        queue.cancel(run)
        with suppress(PlanError):  # another has begun meanwhile
            start_organizing(library, plan.source)


def cancel(plan: Plan) -> None:
    if run := latest_run(plan):
        queue.cancel(run)


@transaction.atomic
def stop_waiting(plan: Plan) -> None:
    """Make the provisional plan the plan, just as the person sees it."""
    cancel(plan)
    Plan.objects.filter(pk=plan.pk).update(provisional=False)
    start_map(plan)


def organize(run: Job) -> Steps:
    if not (plan := Plan.objects.filter(pk=run.args["plan"]).first()):
        return  # its list came from a file, and has been forgotten
    parts = parts_of(run.pk)
    if still_reading(parts, SONGS):
        raise until_woken(parts)

    commit = partial(save_checkpoint, run)
    playlists_due = SONGS in parts and not plan.source and PLAYLISTS not in parts
    # A lockout lasts for hours, and the plan can do without the person's playlists.
    unfinished = [part for part in parts.values() if part.active and part.problem != Problem.QUOTA]
    if playlists_due or unfinished:
        if not plan.newest_version():
            history.refresh(plan, provisional=True, before_commit=commit)
        if playlists_due:
            with transaction.atomic():
                commit()
                start_part(run, "playlists", PLAYLISTS)
        raise Wait(UNTIL_WOKEN)

    history.refresh(plan, provisional=False, before_commit=commit)
    Plan.objects.filter(pk=plan.pk).update(missing_services=_missing_services(parts))
    start_map(plan)
    if not plan.is_generated:
        learn_again(plan.library, songs_changed=True)
    yield Progress(1, 1)


def _missing_services(parts: dict[str, Job]) -> list[str]:
    failures = (part.checkpoint.get("failures", {}) for part in parts.values())
    missing = {service for each in failures for service in services_given_up(each)}
    unread = PLAYLISTS in parts and parts[PLAYLISTS].state != State.DONE
    return sorted(missing | {"spotify"} if unread else missing)


def start_map(plan: Plan) -> None:
    queue.start("map", f"map {plan.pk}", plan.library.user_id, plan=plan.pk)


def draw_map(job: Job) -> Steps:
    plan = Plan.objects.filter(pk=job.args["plan"]).first()
    if plan and (version := plan.newest_version()):
        if not maps.is_drawn(plan, lean := version.layout.options.lean):
            maps.draw(plan, lean)
        yield Progress(1, 1)
