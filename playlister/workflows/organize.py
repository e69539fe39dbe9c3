"""Organize my Liked Songs: the jobs that gather, and the one that plans when they have."""

from functools import partial

from django.db import transaction

from playlister.jobs import queue
from playlister.jobs.models import Job, State
from playlister.jobs.steps import Progress, Steps, Wait, save_checkpoint
from playlister.library.lanes import lane_names, services_given_up
from playlister.library.models import Library, Origin, Playlist
from playlister.plans import history, maps
from playlister.plans.layout import PlanError
from playlister.plans.models import Plan
from playlister.sources.errors import Problem, Refused

# The names of a run's parts, besides its lanes of lookups.
SONGS, PLAYLISTS, TEXT = "read songs", "read playlists", "text"
UNTIL_WOKEN = 60  # each part wakes the others as it ends; this is only in case


def _key(library: Library) -> str:
    return f"organize {library.pk}"


def latest_run(plan: Plan) -> Job | None:
    runs = Job.objects.filter(key=_key(plan.library), args__plan=plan.pk)
    return runs.order_by("pk").last()


def parts_of(run_id: int | None) -> dict[str, Job]:
    return {job.args["part"]: job for job in Job.objects.filter(parent=run_id).order_by("pk")}


def _start_part(run: Job, kind: str, part: str) -> None:
    queue.start(kind, f"{run.pk} {part}", run.user_id, run, plan=run.args["plan"], part=part)


@transaction.atomic
def start_organizing(library: Library, source: Playlist | None = None) -> Plan:
    Library.objects.select_for_update().get(pk=library.pk)
    plan, _ = library.plans.get_or_create(source=source)
    if running := queue.active_jobs().filter(key=_key(library)).first():
        if running.args["plan"] == plan.pk:
            return plan
        raise PlanError("Another list is being organized. Let it finish, or cancel it, first.")
    run = queue.start("organize", _key(library), library.user_id, plan=plan.pk)
    if library.follows_spotify and (not source or source.origin == Origin.SPOTIFY):
        _start_part(run, "playlists" if source else "likes", SONGS)
    _start_part(run, "text", TEXT)
    if not library.is_demo:
        for lane in lane_names(with_files=library.playlists.filter(origin=Origin.FILE).exists()):
            _start_part(run, "lookup", lane)
    return plan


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
    if (reading := parts.get(SONGS)) and reading.state == State.FAILED:
        raise Refused("the songs could not be read", Problem(reading.problem))
    if (reading and reading.active) or parts[TEXT].active:
        raise Wait(UNTIL_WOKEN)

    commit = partial(save_checkpoint, run)
    playlists_due = reading and not plan.source and PLAYLISTS not in parts
    # A lockout lasts for hours, and the plan can do without the person's playlists.
    unfinished = [part for part in parts.values() if part.active and part.problem != Problem.QUOTA]
    if playlists_due or unfinished:
        if not plan.newest_version():
            history.refresh(plan, provisional=True, before_commit=commit)
        if playlists_due:
            with transaction.atomic():
                commit()
                _start_part(run, "playlists", PLAYLISTS)
        raise Wait(UNTIL_WOKEN)

    history.refresh(plan, provisional=False, before_commit=commit)
    Plan.objects.filter(pk=plan.pk).update(missing_services=_missing_services(parts))
    start_map(plan)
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
