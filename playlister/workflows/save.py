"""Save to Spotify, Remove and Undo: one job for each person works through their journal."""

from playlister.jobs import queue
from playlister.jobs.models import Job
from playlister.jobs.steps import Progress, Steps
from playlister.library.clients import spotify_for
from playlister.publishing.apply import apply_journal
from playlister.publishing.journal import Writer


def _key(user_id: int) -> str:
    return f"publish {user_id}"


def start_publishing(user_id: int) -> None:
    queue.start("publish", _key(user_id), user_id, user=user_id)


def publishing_job(user_id: int) -> Job | None:
    return queue.latest_job(_key(user_id))


def publish(job: Job) -> Steps:
    user_id = job.args["user"]
    # A save's page reads its progress from the journal itself.
    return (Progress() for _ in apply_journal(Writer(job, spotify_for(user_id)), user_id))
