"""How far a run has come, in the person's terms."""

from collections import Counter
from dataclasses import dataclass
from datetime import timedelta

from django.utils import timezone

from playlister.jobs.models import Job, State
from playlister.jobs.pacing import limit_of
from playlister.library.lanes import LANES, services_given_up
from playlister.workflows.parts import LYRICS, PLAYLISTS, SONGS, TEXT, parts_of

LABELS = {SONGS: "Your songs", TEXT: "Titles", PLAYLISTS: "Your playlists", LYRICS: "Lyrics"}
PLANNING_SECONDS = 5
UNCLAIMED_TOO_LONG = timedelta(seconds=20)


@dataclass(frozen=True)
class Part:
    label: str
    percent: int
    note: str


@dataclass(frozen=True)
class RunProgress:
    parts: list[Part]
    seconds_left: float | None  # None until there is something to go by
    held_up: Job | None  # a part that is waiting for Spotify


def no_worker(job: Job) -> bool:
    return job.active and not job.claims and timezone.now() - job.created_at > UNCLAIMED_TOO_LONG


def progress_of(run: Job) -> RunProgress:
    jobs = parts_of(run.pk)
    # Parts that share a service's limit add up; the slowest service decides.
    seconds: Counter[str] = Counter()
    for name, job in jobs.items():
        limit = limit_of(LANES[name].service) if name in LANES else "spotify"
        seconds[limit] += round(job.seconds_left) if job.active else 0
    # A lane has no total until it has seen some songs.
    known = all(
        job.total or not job.active for name, job in jobs.items() if name in (SONGS, "audio")
    )
    waiting = (job for job in jobs.values() if job.held_up)
    return RunProgress(
        [_part(name, job) for name, job in jobs.items()],
        max(seconds.values(), default=0) + PLANNING_SECONDS if known else None,
        next(waiting, None),
    )


def _part(name: str, job: Job) -> Part:
    label = LANES[name].label if name in LANES else LABELS[name]
    if not job.active:
        missed = job.state != State.DONE or services_given_up(job.checkpoint.get("failures", {}))
        return Part(label, 100, "Not available" if missed else "Done")
    percent = min(100 * job.done // max(job.total, 1), 99)
    if not job.done:
        return Part(label, percent, "Waiting")
    note = f"{percent}%" if name in LANES else f"{job.done:,} of {job.total:,}"
    return Part(label, percent, note)
