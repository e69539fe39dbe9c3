import time
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from itertools import pairwise
from unittest.mock import Mock

import pytest
from django.db import connection
from django.utils import timezone

from playlister.jobs import pacing, queue, runner
from playlister.jobs.models import Job, State
from playlister.jobs.steps import Progress, Wait
from playlister.library import clients
from playlister.library.models import Fact
from playlister.sources import http, lastfm
from playlister.sources.errors import Throttled, Unavailable

pytestmark = pytest.mark.django_db
handler = None


@pytest.fixture
def job_that(settings, monkeypatch):
    def start(function):
        monkeypatch.setitem(globals(), "handler", function)
        settings.JOB_HANDLERS = {"test": f"{__name__}.handler"}
        return queue.start("test", "a key", None)

    return start


def run(job):
    runner.run_slice(job.pk)
    job.refresh_from_db()
    return job


def make_due():
    Job.objects.update(resume_at=timezone.now())
    queue.sweep()


def count_to_five(job):
    while job.checkpoint.get("n", 0) < 5:
        job.checkpoint["n"] = job.checkpoint.get("n", 0) + 1
        yield Progress(job.checkpoint["n"], 5)


def test_a_second_message_for_a_job_does_nothing(job_that):
    job = run(run(job_that(count_to_five)))
    assert (job.state, job.claims, job.done) == (State.DONE, 1, 5)


def test_starting_an_active_job_again_gives_the_same_job(job_that):
    assert job_that(count_to_five) == job_that(count_to_five)


def test_a_long_job_gives_way_and_goes_on_from_its_checkpoint(job_that, monkeypatch):
    monkeypatch.setattr(runner, "SLICE_SECONDS", -1)
    job = job_that(count_to_five)
    assert [(run(job).state, job.done) for _ in range(2)] == [(State.QUEUED, 2), (State.QUEUED, 4)]


def test_a_wait_frees_the_worker_until_the_scheduler_requeues_it(job_that):
    def wait(job):
        raise Wait(3600)

    job = run(job_that(wait))
    queue.sweep()
    assert run(job).claims == 1
    make_due()
    assert run(job).claims == 2


def test_a_job_whose_worker_died_is_taken_up_again(job_that):
    job = job_that(count_to_five)
    runner._claim(job.pk)
    make_due()
    assert run(job).state == State.DONE


def test_a_job_that_keeps_killing_its_worker_fails(job_that):
    job = job_that(count_to_five)
    for _ in range(runner.MOST_FAILURES):
        runner._claim(job.pk)
        make_due()
    assert run(job).state == State.FAILED


def test_a_worker_that_lost_its_lease_stops_at_its_next_step(job_that):
    def overtaken(job):
        make_due()
        runner._claim(job.pk)
        yield Progress(1, 2)
        raise AssertionError("It went on")

    job = run(job_that(overtaken))
    assert (job.state, job.done) == (State.RUNNING, 0)


def test_news_that_arrives_as_a_job_ends_makes_it_run_again(job_that):
    def woken(job):
        queue.start("test", "a key", None)
        yield Progress()

    assert run(job_that(woken)).state == State.QUEUED


def test_an_outage_is_borne_for_a_while_and_then_named(job_that):
    def down(job):
        raise Unavailable("HTTP 502")

    job = job_that(down)
    for _ in range(runner.MOST_FAILURES):
        assert run(job).state == State.WAITING
        make_due()
    assert (run(job).state, job.problem) == (State.FAILED, "unavailable")


def test_tidying_deletes_only_expired_answers():
    now = timezone.now()
    Fact.objects.create(key="old", expires_at=now - timedelta(days=1))
    Fact.objects.create(key="new", expires_at=now + timedelta(days=1))
    run(queue.start("tidy", "tidy", None))
    assert [fact.key for fact in Fact.objects.all()] == ["new"]


@pytest.mark.django_db(transaction=True)
def test_threads_share_one_limit_for_musicbrainz_and_listenbrainz(settings):
    settings.LOOKUP_INTERVAL = 0.1

    def call(service):
        with pacing.turn(service):
            pass
        connection.close()

    started = time.monotonic()
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(call, ["musicbrainz", "listenbrainz"] * 3))
    assert time.monotonic() - started >= 0.5


def test_a_late_request_does_not_crowd_the_next_one(settings):
    settings.LOOKUP_INTERVAL = 0.12
    arrivals = []
    for delay in (0.1, 0):
        with pacing.turn("musicbrainz"):
            time.sleep(delay)
            arrivals.append(time.monotonic())
    assert all(later - earlier >= 0.1 for earlier, later in pairwise(arrivals))


def test_one_429_holds_every_caller_back():
    with pytest.raises(Throttled), pacing.turn("spotify"):
        raise Throttled(500, quota=True)
    with pytest.raises(Throttled) as raised, pacing.turn("spotify"):
        raise AssertionError("It was called")
    assert 490 < raised.value.seconds <= 500


def test_lastfms_limit_holds_every_caller_back_though_it_comes_as_a_200(monkeypatch):
    reply = Mock(ok=True, json=lambda: {"error": lastfm.RATE_LIMITED})
    monkeypatch.setattr(http, "send", lambda *args, **options: reply)
    with pytest.raises(Throttled):
        lastfm.artist_tags(clients.service("lastfm"), ["Anyone"])
    assert pacing.current_block("lastfm")
