from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.models import Grant
from playlister.jobs import queue
from playlister.plans.ranking import RANKING
from playlister.publishing.models import Change
from tests.support.person import fail, pass_time, text_of, work

DAY = 24 * 3600


@pytest.fixture
def new_like(carol, tastes):
    """Belongs in Gym, and was liked after autopilot's first run."""
    carol.unlike(uri := tastes.unfiled["Gym"][1])
    carol.post("/autopilot/switch/", hours=24)
    work(carol.world)
    pass_time(carol.world, 60)
    carol.like(uri)
    return uri


def later(person, seconds=DAY, **options):
    pass_time(person.world, seconds)
    queue.sweep()
    work(person.world, **options)


def test_it_is_off_until_switched_on(carol):
    later(carol.study())
    assert "Autopilot is off" in carol.read("/autopilot/")
    assert not Change.objects.exists()


def test_a_new_like_reaches_the_right_playlist_on_schedule(carol, new_like):
    before, waiting = carol.holds("Gym"), carol.waiting
    later(carol, DAY / 2)
    assert carol.holds("Gym") == before
    later(carol, DAY / 2)
    assert carol.holds("Gym") == [*before, new_like]
    assert carol.waiting == waiting  # older likes are left to the person
    page = carol.read("/history/")
    assert "Autopilot filed 1 song" in page and f"left {len(waiting)} in the" in page


def test_runs_missed_while_the_machine_slept_are_made_up_by_one(carol, new_like):
    later(carol, 9 * DAY)
    assert carol.holds("Gym")[-1] == new_like
    assert Change.objects.count() == 1


def test_its_own_guesses_teach_it_nothing(carol, new_like):
    later(carol)
    taught = RANKING.get(carol.study().library).playlists[carol.mirror("Gym").pk].songs
    assert new_like in carol.holds("Gym") and carol.song(new_like) not in taught


def test_what_is_not_confident_stays_in_the_inbox(carol, tastes):
    unsure = set(carol.study().waiting) - set(carol.uris([w.song for w in carol.inbox.confident]))
    carol.post("/autopilot/switch/", hours=24, old_likes_too=True)
    work(carol.world)
    assert Change.objects.exists()
    assert set(carol.waiting) == unsure != set()


def test_a_song_taken_out_in_spotify_is_not_put_back(carol, new_like):
    later(carol)
    carol.edit_in_spotify("Gym", remove=[new_like])
    later(carol)
    later(carol)
    assert Change.objects.count() == 1
    assert new_like in carol.waiting


@pytest.mark.parametrize("whole_run", [False, True])
def test_undo_takes_it_out_for_good(carol, new_like, whole_run):
    before = carol.holds("Gym")
    later(carol)
    one = f"/playlists/{carol.mirror('Gym').pk}/take-out/{carol.song(new_like)}/"
    assert one in carol.read("/history/")
    carol.post(f"/saves/{carol.last_save.pk}/undo/" if whole_run else one)
    later(carol)
    later(carol)
    assert carol.holds("Gym") == before
    assert new_like in carol.waiting


@pytest.mark.parametrize("ours_removed", [False, True])
def test_undo_never_removes_a_copy_that_the_person_added(carol, new_like, ours_removed):
    later(carol)
    pass_time(carol.world, 600)
    carol.edit_in_spotify("Gym", add=[new_like], remove=[new_like] * ours_removed)
    theirs = carol.spotify("Gym").entries[-1]
    carol.undo()
    assert theirs in carol.spotify("Gym").entries


def test_an_expired_grant_pauses_it_until_the_person_signs_in(carol, new_like):
    later(carol, 200 * DAY)
    page = carol.read("/autopilot/")
    assert "Autopilot is paused" in page and "sign in again" in page
    carol.sign_in("carol")
    work(carol.world)
    assert carol.holds("Gym")[-1] == new_like
    assert "paused" not in carol.read("/autopilot/")


def test_a_quota_lockout_pauses_it_until_the_lockout_ends(carol, new_like):
    lockout = fail(carol.world, "quota", seconds=5 * 3600)
    later(carol, until=lambda: lockout.fired)
    page = carol.read("/autopilot/")
    assert "Autopilot is paused" in page and "about 5 hours" in page
    assert "under way" not in page and "hx-get" not in page
    later(carol, 5 * 3600 + 60)
    assert carol.holds("Gym")[-1] == new_like
    assert not carol.world.traffic.tally.calls_while_blocked


def test_the_person_is_warned_before_the_grant_runs_out(carol):
    assert "runs out around" not in carol.read("/autopilot/")
    Grant.objects.update(authorized_at=timezone.now() - timedelta(days=170))
    assert "runs out around" in carol.read("/autopilot/")


def test_switching_off_stops_it(carol, new_like):
    carol.post("/autopilot/switch/", off="")
    later(carol)
    assert not Change.objects.exists()


def test_its_page_follows_a_run_until_it_ends(carol):
    page = text_of(carol.post("/autopilot/switch/", hours=24))
    assert "A run is under way" in page and 'hx-get="/autopilot/"' in page
    work(carol.world)
    assert "hx-get" not in carol.read("/autopilot/")


def test_a_run_that_crashed_can_be_tried_again(carol, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("playlister.workflows.filing.guess", lambda *_: 1 / 0)
        carol.post("/autopilot/switch/", hours=24)
        work(carol.world)
    page = carol.read("/autopilot/")
    assert "Try again" in page and "under way" not in page
    carol.post("/autopilot/switch/", now="")
    work(carol.world)
    assert "Autopilot is on" in carol.read("/autopilot/")


def test_a_lost_grant_shows_before_the_next_run(carol, new_like):
    for grant in carol.world.grants:
        grant.revoked = True
    page = carol.study().read("/autopilot/")
    assert "Autopilot is paused" in page and "Run now" not in page


def test_the_history_follows_a_write_and_counts_each_song_once(carol, tastes):
    homes = [carol.study().mirror(name).pk for name in ("Gym", "Long drive")]
    carol.decide(tastes.unfiled["Gym"][1], playlists=homes)
    page = carol.read("/history/")
    assert "You filed 1 song" in page and "On its way" in page and "hx-get" in page
    work(carol.world)
    assert "hx-get" not in carol.read("/history/")
