"""A run is a job with a child job, a part, for each thing that it gathers."""

from django.utils import timezone

from playlister.jobs import queue
from playlister.jobs.models import Job, State
from playlister.jobs.steps import Wait
from playlister.library import lyrics
from playlister.library.lanes import lane_names
from playlister.library.models import Library, Origin
from playlister.sources.errors import Problem, Refused

# The names of a run's parts, besides its lanes of lookups.
SONGS, PLAYLISTS, TEXT, LYRICS = "read songs", "read playlists", "text", "read lyrics"
UNTIL_WOKEN = 60  # each part wakes the others as it ends; this is only in case


def parts_of(run_id: int | None) -> dict[str, Job]:
    return {job.args["part"]: job for job in Job.objects.filter(parent=run_id).order_by("pk")}


def start_part(run: Job, kind: str, part: str) -> None:
    queue.start(kind, f"{run.pk} {part}", run.user_id, run, part=part, **run.args)


def start_signals(run: Job, library: Library) -> None:
    start_part(run, "text", TEXT)
    if lyrics.any_unread(library):
        start_part(run, "read lyrics", LYRICS)
    if not library.is_demo:
        for lane in lane_names(with_files=library.playlists.filter(origin=Origin.FILE).exists()):
            start_part(run, "lookup", lane)


def until_woken(parts: dict[str, Job]) -> Wait:
    """Nothing will happen while Spotify has the reading paused, which may be for hours."""
    reading = [part for name, part in parts.items() if name in (SONGS, PLAYLISTS) and part.active]
    if not reading or any(part.state != State.WAITING for part in reading):
        return Wait(UNTIL_WOKEN)
    paused = min(part.resume_at for part in reading) - timezone.now()
    return Wait(max(paused.total_seconds(), 0) + UNTIL_WOKEN)


def lost_its_grant(run: Job) -> bool:
    """A part fails a moment before its run does."""
    jobs = [run, *parts_of(run.pk).values()] if run.active else [run]
    return any(job.state == State.FAILED and job.problem == Problem.RECONNECT for job in jobs)


def still_reading(parts: dict[str, Job], *names: str) -> bool:
    """Whether there is too little yet for a first result. Raises if these parts have failed."""
    needed = [parts[name] for name in names if name in parts]
    if failed := next((part for part in needed if part.state == State.FAILED), None):
        raise Refused("the songs could not be read", Problem(failed.problem))
    return any(part.active for part in needed) or (TEXT in parts and parts[TEXT].active)
