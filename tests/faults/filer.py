"""Files songs straight through the journal, with nothing learned or looked up."""

from contextlib import contextmanager
from random import Random

from django.db import transaction

from playlister.jobs import queue
from playlister.library.models import Library, Verdict
from playlister.publishing.approve import approve_undo
from playlister.publishing.filing import Batch, file_songs, unfile
from playlister.publishing.models import Purpose
from playlister.workflows.parts import PLAYLISTS, SONGS
from playlister.workflows.save import start_publishing
from tests.faults.harness import fresh_visit

ADD = {"method": "POST", "route": "/playlists/{id}/items"}
READ = {"method": "GET", "route": "/playlists/{id}/items"}
TAKE_OUT = {"method": "DELETE", "route": "/playlists/{id}/items"}


class Filer:
    def __init__(self, visit):
        self.visit, self.machine, self.account = visit, visit.machine, visit.account
        self.world, self.person, self.user = visit.account.world, visit.person, visit.person.user
        self.library = Library.objects.get_or_create(user=self.user, is_demo=False)[0]
        self.uris = visit.unliked
        self.account.like(*self.uris)
        self.playlists = sorted(self.account.followed, key=lambda p: -len(p.entries))
        self.playlist = self.playlists[0]
        self.read("likes")
        self.read()
        self.settle()

    def read(self, kind="playlists"):
        part = SONGS if kind == "likes" else PLAYLISTS
        queue.start(kind, kind, self.user.pk, library=self.library.pk, part=part)

    def mirror(self, playlist=None):
        return self.library.playlists.get(external_id=(playlist or self.playlist).id)

    def copies(self, uri):
        return [entry for entry in self.playlist.entries if entry.uri == uri]

    def _publish(self, save):
        start_publishing(self.user.pk)
        return save

    @transaction.atomic
    def file(self, uris, playlist=None):
        batch = Batch(self.mirror(playlist), list(map(self.person.song, uris)), Verdict.ACCEPTED)
        return self._publish(file_songs(self.library, [batch], Purpose.INBOX))

    @transaction.atomic
    def take_back(self, uri, playlist=None):
        self._publish(unfile(self.mirror(playlist), self.person.song(uri), Verdict.UNDONE))

    @transaction.atomic
    def undo(self, save):
        self._publish(approve_undo(self.user, save))

    def work_until(self, condition):
        while not condition():
            if not self.machine.work():
                self.machine.idle_until(queue.active_jobs().earliest("resume_at").resume_at)

    def settle(self):
        self.visit.settle(None)


@contextmanager
def fresh_filer(size):
    with fresh_visit(Random(0), size=size) as visit:
        yield Filer(visit)
