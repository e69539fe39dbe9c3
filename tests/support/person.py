"""Someone using Playlister through Django's test client, with jobs run in this process."""

import html
import io
from datetime import timedelta

import requests
from django.db.models import F
from django.test import Client
from django.utils import timezone

from accounts.models import User
from accounts.owner import owner_link
from playlister.jobs import queue
from playlister.jobs.models import Job, Pace, State
from playlister.jobs.runner import run_slice
from playlister.plans.models import Autopilot, Learning, Plan
from playlister.publishing.models import Change, Save, Target
from playlister.sources.exports import write_collection
from tests.standin import Fault

LONGEST_PATIENCE = timedelta(seconds=100)


def pass_time(world, seconds):
    """Everything that waits, here and in the stand-in, comes this much nearer."""
    delta = timedelta(seconds=seconds)
    Job.objects.update(resume_at=F("resume_at") - delta, created_at=F("created_at") - delta)
    Pace.objects.update(blocked_until=F("blocked_until") - delta)
    Change.objects.update(sent_at=F("sent_at") - delta)
    Target.objects.update(made_at=F("made_at") - delta)
    Learning.objects.update(synced_at=F("synced_at") - delta)
    Autopilot.objects.update(next_at=F("next_at") - delta)
    world.skew += seconds


def work(world, until=lambda: False, maps=False):
    """Run the jobs as a worker would, skipping short waits. Stops at a wait of minutes."""
    for _ in range(2000):
        jobs = queue.active_jobs() if maps else queue.active_jobs().exclude(kind="map")
        if until() or not jobs.exists():
            return
        if job := jobs.filter(state=State.QUEUED).order_by("resume_at").first():
            run_slice(job.pk)
            continue
        wait = jobs.earliest("resume_at").resume_at - timezone.now()
        if wait > LONGEST_PATIENCE:
            return
        pass_time(world, max(wait.total_seconds(), 0))
        queue.sweep()
    raise AssertionError("The jobs never ended")


def text_of(response):
    return html.unescape(response.content.decode())


def fail(world, kind, **options):
    world.traffic.faults.append(fault := Fault(kind, **options))
    return fault


def calls(world, service=""):
    """How many calls there have been, to routes that begin like this."""
    return sum(n for call, n in world.traffic.tally.calls.items() if call.startswith(service))


class Person:
    def __init__(self, world):
        self.world = world
        self.client = Client(HTTP_HOST="127.0.0.1:8000")
        self.name = None

    def get(self, path, **query):
        return self.client.get(path, query or None, follow=True)

    def post(self, path, **data):
        return self.client.post(path, data, follow=True)

    def read(self, path, **query):
        response = self.get(path, **query)
        assert response.status_code == 200
        return text_of(response)

    def open_owner_link(self):
        self.get(owner_link())
        return self

    def consent_url(self):
        return self.client.post("/accounts/spotify/login/").url

    def sign_in(self, name):
        self.name = name
        reply = requests.post(self.consent_url(), {"user": name}, allow_redirects=False)
        return self.get(reply.headers["Location"])

    @property
    def user(self):
        return User.objects.get(pk=self.client.session["_auth_user_id"])

    @property
    def library(self):
        return self.user.library_set.get(is_demo=False)

    @property
    def plan(self):
        return Plan.objects.filter(library__user=self.user).latest("pk")

    @property
    def layout(self):
        return self.plan.newest_version().layout

    def url(self, rest=""):
        return f"/plans/{self.plan.pk}/{rest}"

    def upload(self, *files):
        """Each is a Collection, or a name and bytes."""
        streams = []
        for file in files:
            if not isinstance(file, tuple):
                write_collection(text := io.StringIO(newline=""), file)
                file = "library.csv", text.getvalue().encode()
            streams.append(stream := io.BytesIO(file[1]))
            stream.name = file[0]
        return self.post("/import/", files=streams)

    def organize(self, **data):
        self.post("/organize/", **data)
        work(self.world)
        return self.read(self.url())

    def study(self):
        """Have the whole library read and learned, as opening the inbox does."""
        self.post("/sync/")
        work(self.world)
        return self

    def act(self, rest, **data):
        """Post a form of the plan's, from a page that is up to date."""
        return self.post(self.url(rest), version=self.plan.newest_version().pk, **data)

    def edit(self, playlist, action, **data):
        return self.act(f"playlists/{playlist.key}/edit/", action=action, **data)

    def adjust(self, **options):
        return self.act("options/", **{"automatic": "count" not in options} | options)

    def approve(self, playlists=None, prefix="P:"):
        keys = range(1, self.layout.last_key + 1) if playlists is None else playlists
        return self.act("save/", playlists=list(keys), name_prefix=prefix)

    @property
    def last_save(self):
        return Save.objects.filter(user=self.user).latest("pk")

    def finish(self):
        work(self.world)
        return self.read(f"/saves/{self.last_save.pk}/")

    def save(self, *args, **options):
        self.approve(*args, **options)
        return self.finish()

    def undo(self):
        self.post(f"/saves/{self.last_save.pk}/undo/")
        return self.finish()

    def uris(self, song_ids):
        ids = dict(self.library.songs.values_list("pk", "track_id"))
        return [f"spotify:track:{ids[song]}" for song in song_ids]

    def in_spotify(self, prefix="P:"):
        """The stand-in's playlists that Playlister made and the person still has, by name."""
        followed = map(self.world.playlists.get, filter(None, self.world.users[self.name].follows))
        made = [playlist for playlist in followed if playlist.name.startswith(prefix)]
        assert len({playlist.name for playlist in made}) == len(made)
        return {playlist.name: playlist for playlist in made}

    def spotify_matches_plan(self, *, in_order=True):
        arrange = list if in_order else sorted
        wanted = {f"P: {p.name}": arrange(self.uris(p.songs)) for p in self.layout.shown}
        found = {n: arrange(e.uri for e in p.entries) for n, p in self.in_spotify().items()}
        assert found == wanted
        return bool(wanted)
