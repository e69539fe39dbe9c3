"""A few of the benchmark's runs, and proof that a broken product does not pass them."""

from random import Random

import pytest

from playlister.jobs import queue
from playlister.publishing import adding, playlists
from playlister.sources import spotify
from playlister.sources.errors import Throttled
from tests.faults import stories
from tests.faults.chaos import KINDS
from tests.faults.harness import STORIES, fresh_visit, tell

pytestmark = pytest.mark.django_db(transaction=True)


def run(story, kinds):
    with fresh_visit(Random(0), kinds) as visit:
        return tell("", story, visit)


@pytest.mark.parametrize("story", STORIES)
@pytest.mark.parametrize("kinds", [KINDS[::2], KINDS[1::2]], ids=", ".join)
def test_no_promise_is_broken(story, kinds):
    result = run(story, kinds)
    assert not result.violation
    assert len(result.fired) > 1


@pytest.mark.parametrize(
    ("module", "function", "stub", "kind", "violation"),
    [
        (playlists, "_find_created", None, "applied", "a playlist was doubled"),
        (adding, "_among", [], "applied", "a song was doubled"),
        (spotify, "failure", Throttled(0), "quota", "a call in a lockout"),
        (queue, "sweep", None, "kill worker", "the jobs never ended"),
    ],
    ids=["no adopting", "no reading back", "no waiting", "no sweep"],
)
def test_the_checks_notice_a_missing_safeguard(
    monkeypatch, module, function, stub, kind, violation
):
    monkeypatch.setattr(module, function, lambda *_, **__: stub)
    monkeypatch.setattr("tests.faults.chaos.CHANCE_ON_WRITE", 1)
    monkeypatch.setattr("tests.faults.visit.MOST_TURNS", 150)
    assert violation in run(stories.saving, [kind]).violation
