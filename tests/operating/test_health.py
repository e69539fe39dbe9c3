import logging
from datetime import timedelta

import pytest
from django.utils import timezone

from playlister.jobs import health, queue, runner
from playlister.jobs.models import Job, Pace
from playlister.jobs.steps import Progress

pytestmark = pytest.mark.django_db


@pytest.fixture
def healthz(client):
    return lambda: client.get("/healthz", HTTP_HOST="127.0.0.1")


def test_healthz_needs_no_sign_in_and_says_whether_jobs_are_picked_up(healthz):
    health.record_pulse("scheduler")
    reply = healthz()
    assert (reply.status_code, reply.cookies) == (200, {})
    assert reply.json() == {
        "database": True,
        "worker": False,
        "scheduler": True,
        "jobs_picked_up": False,
    }
    health.record_pulse("worker")
    queue.start("tidy", "tidy", None)
    assert healthz().json()["jobs_picked_up"]

    Job.objects.update(created_at=timezone.now() - timedelta(minutes=2))
    assert not healthz().json()["jobs_picked_up"]
    Pace.objects.update(next_at=timezone.now())
    assert not healthz().json()["worker"]


def chatty(job):
    logging.getLogger("a.library").warning("%d%% done", 50)
    yield Progress()
    raise ValueError("broken")


def test_each_line_logged_while_a_job_runs_names_it(settings, caplog):
    settings.JOB_HANDLERS = {"test": f"{__name__}.chatty"}
    job = queue.start("test", "100% a key", None)
    caplog.clear()
    runner.run_slice(job.pk)
    logging.getLogger("a.library").warning("afterwards")
    name = f"Job {job.pk} (100% a key)"
    assert caplog.messages == [f"{name}: 50% done", f"{name}: failed", "afterwards"]
