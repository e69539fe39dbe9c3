"""Every write to Spotify: one job for each person works through their journal."""

from playlister.jobs import queue
from playlister.jobs.models import Job
from playlister.jobs.steps import Progress, Steps, persistent
from playlister.library.clients import spotify_for
from playlister.library.models import Library
from playlister.publishing.apply import apply_journal
from playlister.publishing.approve import open_changes
from playlister.publishing.journal import Writer
from playlister.workflows.library_jobs import learn_again


def _key(user_id: int) -> str:
    return f"publish {user_id}"


def start_publishing(user_id: int) -> None:
    queue.start("publish", _key(user_id), user_id, user=user_id)


def resume_publishing(user_id: int) -> None:
    """Go on with approved changes that stopped, for want of a grant or of Premium."""
    if open_changes(user_id).exists():
        start_publishing(user_id)


def publishing_job(user_id: int) -> Job | None:
    return queue.latest_job(_key(user_id))


@persistent()
def publish(job: Job) -> Steps:
    user_id = job.args["user"]
    for _ in apply_journal(Writer(job, spotify_for(user_id)), user_id):
        yield Progress()  # a save's page reads its progress from the journal itself
    for library in Library.objects.filter(user=user_id, is_demo=False):
        learn_again(library)
