"""Filing and taking back, when Spotify fails and the person does not wait."""

import pytest

from playlister.library.models import Verdict
from tests.faults.filer import ADD, READ, TAKE_OUT
from tests.support.person import fail

HOUR = 3600


@pytest.mark.parametrize("whole_save", [False, True])
def test_a_song_filed_again_before_its_undo_is_written_can_be_taken_back(filer, whole_save):
    uri = filer.uris[0]
    save = filer.file([uri])
    filer.undo(save) if whole_save else filer.take_back(uri)
    filer.file([uri])
    filer.settle()
    assert len(filer.copies(uri)) == 1
    filer.take_back(uri)
    filer.settle()
    assert not filer.copies(uri)


def test_undoing_an_old_filing_spares_a_newer_one_of_the_same_song(filer):
    uri = filer.uris[0]
    old = filer.file([uri])
    filer.settle()
    filer.account.remove(filer.playlist, uri)
    filer.read()
    filer.settle()
    filer.file([uri])
    filer.undo(old)
    filer.settle()
    assert len(filer.copies(uri)) == 1
    assert filer.mirror().decisions.get().verdict == Verdict.ACCEPTED


@pytest.mark.parametrize(
    "fault",
    [ADD, ADD | {"applied": True}, READ],
    ids=["never added", "its reply lost", "not read back"],
)
@pytest.mark.parametrize("added_after_recovery", [False, True])
def test_undo_spares_a_copy_added_by_hand_around_an_outage(filer, fault, added_after_recovery):
    uri, fault = filer.uris[0], fail(filer.world, "drop", **fault)
    save = filer.file([uri])
    filer.work_until(lambda: fault.fired)
    filer.machine.wait(HOUR)
    filer.account.remove(filer.playlist, uri)
    if added_after_recovery:
        filer.settle()
        filer.machine.wait(HOUR)
        filer.account.remove(filer.playlist, uri)
    filer.account.add(filer.playlist, uri)
    theirs = filer.copies(uri)
    filer.settle()
    filer.undo(save)
    filer.settle()
    assert filer.copies(uri) == theirs != []


def test_a_take_out_whose_reply_was_lost_is_not_sent_again_at_once(filer):
    filer.file([uri := filer.uris[0]])
    filer.settle()
    fault = fail(filer.world, "drop", **TAKE_OUT)
    filer.take_back(uri)
    filer.work_until(lambda: fault.fired)
    lost_at = filer.world.now()
    filer.work_until(lambda: fault.seen > 1)
    assert filer.world.now() - lost_at >= 10


def test_a_song_that_a_sync_saw_first_is_in_the_library_once(filer):
    fault = fail(filer.world, "drop", applied=True, **ADD)
    filer.file([uri := filer.uris[0]])
    filer.work_until(lambda: fault.fired)
    filer.read()
    filer.settle()
    assert filer.mirror().memberships.filter(song=filer.person.song(uri)).count() == 1


def test_a_song_that_moves_past_a_paused_read_is_not_taken_for_removed(filer):
    filer.account.set(filer.playlist, name="Changed")
    fault = fail(filer.world, "quota", nth=2, **READ)
    filer.read()
    filer.work_until(lambda: fault.fired)
    filer.account.move_to_end(filer.playlist, 0)
    filer.settle()
    assert not filer.library.decisions.exists()
    assert filer.mirror().memberships.count() == len(filer.playlist.entries)
