"""Deleting a person's data, expiry, limits, and what pages may load."""

import os
import subprocess
import sys
from datetime import timedelta

from django.apps import apps
from django.utils import timezone

from playlister.jobs import queue
from playlister.jobs.models import Job
from playlister.library import limits
from playlister.library.demo import demo_collection
from playlister.library.models import Origin, SongLyrics, TextVector
from playlister.workflows import gather
from tests.support.person import Person, calls, text_of, work
from tests.support.processes import ROOT

SHARED = {"Fact", "Pace", "Session", "ContentType", "Permission"}


def row_counts():
    counts = {m.__name__: m.objects.count() for m in apps.get_models() if m.__name__ not in SHARED}
    return counts | {"Job": Job.objects.exclude(kind="tidy").count()}


def delete(person):
    return text_of(person.post("/privacy/delete/", sure="on"))


def test_deleting_leaves_no_row_of_theirs_and_all_of_other_peoples(carol, tastes):
    bob = Person(carol.world)
    bob.sign_in("bob")
    bob.organize()
    bob.save()
    carol.post("/privacy/delete/", sure="on")
    before = row_counts()

    carol.sign_in("carol")
    carol.upload(("library.csv", tastes.path.read_bytes()))
    carol.organize()
    carol.save()
    carol.study().file(carol.waiting[0], "Gym")
    carol.post("/autopilot/switch/", hours=1)
    TextVector.objects.create(library=carol.library, key="a title", vector=b"1")
    work(carol.world)
    carol.post("/demo/")
    in_spotify = carol.in_spotify()
    assert "tick the box" in text_of(carol.post("/privacy/delete/"))
    assert "Your data is deleted" in delete(carol)
    assert row_counts() == before
    assert carol.in_spotify() == in_spotify != {}
    assert bob.spotify_matches_plan()


def test_a_job_that_is_running_stops_and_stores_nothing_more(alice, monkeypatch):
    read_likes = gather.read_likes

    def deleted_midway(job):
        steps = read_likes(job)
        yield next(steps)
        delete(alice)
        alice.calls = calls(alice.world)
        yield from steps

    monkeypatch.setattr(gather, "read_likes", deleted_midway)
    alice.post("/organize/")
    work(alice.world)
    assert not any(row_counts().values())
    assert calls(alice.world) <= alice.calls + 1


def test_outside_data_expires_and_the_persons_own_does_not(owner):
    owner.upload(demo_collection(30))
    library, long_ago = owner.library, timezone.now() - timedelta(days=400)
    for song, asked_at in zip(library.songs.all(), (long_ago, timezone.now(), None), strict=False):
        SongLyrics.objects.create(song=song, text="la", asked_at=asked_at)
    library.playlists.update(read_at=long_ago)
    for name, read_at in (("old", long_ago), ("new", timezone.now())):
        library.playlists.create(origin=Origin.FOLLOWED, name=name, read_at=read_at)
    before = set(library.playlists.values_list("name", flat=True))
    queue.start("tidy", "tidy", None)
    work(owner.world)
    assert set(library.playlists.values_list("name", flat=True)) == before - {"old"}
    assert SongLyrics.objects.count() == SongLyrics.objects.exclude(asked_at=long_ago).count() == 2


def test_too_many_uploads_or_songs_are_refused_and_nothing_changes(owner, monkeypatch):
    monkeypatch.setattr(limits, "UPLOADS_AN_HOUR", 2)
    monkeypatch.setattr(limits, "MOST_SONGS", 10)
    owner.upload(demo_collection(10))
    one_more = "likes.csv", b"title,artist\nAnother,Someone\n"
    assert "more than 10 songs" in text_of(owner.upload(one_more))
    assert "2 imports within an hour" in text_of(owner.upload(one_more))
    assert owner.library.songs.count() == 10


def test_too_many_jobs_at_once_are_refused(owner):
    owner.upload(demo_collection(10))
    song = owner.library.songs.first().pk
    pages = [text_of(owner.post("/create/make/", name="A", songs=song)) for _ in range(20)]
    assert "Let some finish first" in pages[-1]
    assert Job.objects.filter(kind="organize").count() <= limits.MOST_JOBS


def test_pages_may_run_no_script_but_playlisters_own(owner):
    for address in ("/", "/privacy/", "/nowhere/"):
        policy = dict(
            r.split(" ", 1) for r in owner.get(address)["Content-Security-Policy"].split("; ")
        )
        assert policy.get("script-src", policy["default-src"]) == "'self'"


def test_the_deployment_checks_are_clean_behind_https():
    command = [sys.executable, "manage.py", "check", "--deploy", "--fail-level", "WARNING"]
    command += ["--settings", "playlister.settings"]
    env = os.environ | {
        "PLAYLISTER_URL": "https://music.example",
        "PLAYLISTER_SECRET_KEY": os.urandom(32).hex(),
    }
    result = subprocess.run(command, env=env, cwd=ROOT, capture_output=True, text=True, check=False)
    assert result.returncode == 0, result.stderr
