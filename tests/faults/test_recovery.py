"""Work goes on by itself after whatever stopped it."""

import pytest
from django.db import OperationalError

from playlister.jobs import queue, runner
from playlister.jobs.models import Job, Pace, State
from playlister.library import store, sync
from playlister.workflows import save
from tests.faults.filer import ADD
from tests.support.person import calls, fail

TOKEN = {"service": "accounts", "route": "/api/token"}


def expire_tokens(world):
    for token in world.access_tokens.values():
        token.expires_at = 0


def failing_once(function):
    errors = [OperationalError("database or disk is full")]

    def wrapper(*args, **kwargs):
        if errors:
            raise errors.pop()
        return function(*args, **kwargs)

    return wrapper


def test_approved_changes_outlast_a_long_outage_at_a_few_calls_an_hour(filer):
    filer.visit.chaos.outage_until = filer.world.now() + 5 * 3600
    before = calls(filer.world)
    filer.file([uri := filer.uris[0]])
    filer.settle()
    assert filer.copies(uri)
    assert calls(filer.world) - before < 50


def test_a_run_and_autopilot_outlast_a_long_outage(visit):
    for path, data in (("/organize/", {}), ("/autopilot/switch/", {"hours": 24})):
        visit.chaos.outage_until = visit.account.world.now() + 1800
        visit.person.post(path, **data)
        visit.settle(None)
    assert not Job.objects.filter(state=State.FAILED).exists()
    assert max(job.claims for job in Job.objects.all()) < 30


def test_approved_changes_outlast_many_crashes_with_a_pause_after_each(filer):
    filer.file([uri := filer.uris[0]])
    job = save.publishing_job(filer.user.pk)
    for _ in range(runner.MOST_FAILURES):
        runner._claim(job.pk)
        filer.machine.wait(runner.LEASE.total_seconds())
        queue.sweep()
    runner.run_slice(job.pk)
    assert save.publishing_job(filer.user.pk).state == State.WAITING
    filer.settle()
    assert filer.copies(uri)


def test_changes_that_premium_stopped_go_on_at_the_next_sync(filer):
    fail(filer.world, "premium", **ADD)
    filer.file([uri := filer.uris[0]])
    filer.work_until(lambda: not queue.active_jobs().exists())
    assert not filer.copies(uri)
    filer.person.post("/sync/")
    filer.work_until(lambda: not queue.active_jobs().exists())
    assert filer.copies(uri)


def test_a_page_that_the_disk_refused_is_read_again(filer, monkeypatch):
    filer.account.unlike(filer.account.likes[-1].uri)
    monkeypatch.setattr(sync, "save_checkpoint", failing_once(sync.save_checkpoint))
    filer.read("likes")
    filer.settle()
    assert store.members(filer.library, None).count() == len(filer.account.likes)


def test_a_lockout_that_the_disk_refused_is_still_kept(filer, monkeypatch):
    fault = fail(filer.world, "quota", **ADD)
    refuse = failing_once(store_pace := Pace.objects.get_or_create)
    monkeypatch.setattr(
        Pace.objects, "get_or_create", lambda **row: (refuse if fault.fired else store_pace)(**row)
    )
    filer.file([uri := filer.uris[0]])
    filer.settle()
    assert filer.copies(uri)
    assert not filer.world.traffic.tally.calls_while_blocked


def test_a_429_for_a_new_token_holds_every_job_back(filer):
    expire_tokens(filer.world)
    fault = fail(filer.world, "rate_limit", seconds=30, **TOKEN)
    filer.read()
    filer.file(filer.uris[:1])
    filer.settle()
    assert fault.fired
    assert not filer.world.traffic.tally.calls_while_blocked


@pytest.mark.parametrize(
    "fault", [TOKEN | {"status": 403}, {"status": 401, "times": 2}], ids=["no token", "bad token"]
)
def test_trouble_with_tokens_drops_no_change_while_the_grant_is_good(filer, fault):
    expire_tokens(filer.world)
    fault = fail(filer.world, "status", **fault)
    filer.file([uri := filer.uris[0]])
    filer.settle()
    assert fault.fired and filer.copies(uri)


def test_a_sign_in_just_as_a_job_fails_for_want_of_one_is_not_missed(filer, monkeypatch):
    end = runner._end

    def overtaken(*args):
        monkeypatch.setattr(runner, "_end", end)
        filer.person.sign_in("dana")
        end(*args)

    monkeypatch.setattr(runner, "_end", overtaken)
    filer.world.grants[0].revoked = True
    filer.file([uri := filer.uris[0]])
    filer.settle()
    assert filer.copies(uri)


def test_a_run_that_a_revoked_grant_stopped_goes_on_after_signing_in(visit):
    before = visit.person.layout.placed_count
    visit.account.like(*visit.unliked)
    visit.account.world.grants[0].revoked = visit.chaos.grant_lost = True
    visit.person.post("/organize/")
    visit.settle(None)
    assert visit.person.layout.placed_count == before + len(visit.unliked)


def test_a_part_that_is_about_to_wait_for_another_hears_that_it_has_ended(db):
    run = queue.start("sync", "run", None)
    first, second = (runner._claim(queue.start("lookup", key, None, run).pk) for key in "ab")
    runner._end(first, State.DONE)
    runner._pause(second, 60)
    assert Job.objects.get(pk=second.pk).state == State.QUEUED
