"""The kinds of job that a library has at most one of at a time."""

from typing import NamedTuple

from django.db.models import F

from playlister.jobs import queue
from playlister.jobs.models import Job
from playlister.jobs.steps import Lost
from playlister.library.models import Library
from playlister.plans import extras
from playlister.plans.models import Learning
from playlister.plans.study import STUDY


class LibraryJob(NamedTuple):
    kind: str

    def key(self, library: Library) -> str:
        return f"{self.kind} {library.pk}"

    def start(self, library: Library) -> Job:
        return queue.start(self.kind, self.key(library), library.user_id, library=library.pk)

    def latest(self, library: Library) -> Job | None:
        return queue.latest_job(self.key(library))

    def active(self, library: Library) -> Job | None:
        return queue.active_jobs().filter(key=self.key(library)).first()

    def wake(self, library: Library) -> None:
        if job := self.active(library):
            queue.wake(job.pk)

    def cancel(self, library: Library) -> bool:
        if job := self.active(library):
            queue.cancel(job)
        return bool(job)


ORGANIZE = LibraryJob("organize")
SYNC = LibraryJob("sync")
LEARN = LibraryJob("learn")
EXTRAS = LibraryJob("extras")
FETCH_LYRICS = LibraryJob("fetch lyrics")
LIST_FOLLOWED = LibraryJob("list followed")
READ_FOLLOWED = LibraryJob("read followed")
AUTOPILOT = LibraryJob("autopilot")


def library_of(job: Job) -> Library:
    if not (library := Library.objects.filter(pk=job.args["library"]).first()):
        raise Lost  # its person has deleted their data
    return library


def learn_again(library: Library, *, songs_changed: bool = False) -> None:
    """Whoever has only ever organised has nothing learned, and costs no worker any time."""
    if Learning.objects.filter(library=library).update(news=F("news") + int(songs_changed)):
        LEARN.start(library)


def refresh_extras(library: Library) -> None:
    if (stamp := STUDY.stamp(library)) and extras.due(library, stamp):
        EXTRAS.start(library)
