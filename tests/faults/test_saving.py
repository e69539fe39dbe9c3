"""Saving a plan, when Spotify's word cannot be trusted or the person edits meanwhile."""

import pytest

from tests.support.person import fail


def work_until(visit, condition):
    while not condition():
        assert visit.machine.work()


def save(visit):
    visit.person.approve()
    visit.settle(None)


@pytest.mark.parametrize("kind", ["malformed", "busy"])
def test_an_error_sent_as_a_success_is_not_taken_for_a_removal(visit, kind):
    save(visit)
    fault = fail(visit.account.world, kind, method="DELETE", route="/me/library")
    visit.person.post(f"/saves/{visit.person.last_save.pk}/undo/")
    visit.settle(None)
    assert fault.fired
    assert not visit.person.in_spotify()


def test_a_cover_set_while_ours_waits_out_a_lockout_is_kept(visit):
    fault = fail(visit.account.world, "quota", method="PUT", route="/playlists/{id}/images")
    visit.person.approve([visit.person.layout.shown[0].key])
    work_until(visit, lambda: fault.fired)
    (playlist,) = visit.person.in_spotify().values()
    visit.account.set(playlist, cover=b"theirs")
    visit.settle(None)
    assert playlist.cover == b"theirs"


def test_a_song_added_to_a_new_playlist_during_a_short_pause_is_not_doubled(visit):
    fault = fail(visit.account.world, "rate_limit", method="PUT", route="/playlists/{id}")
    visit.person.approve([visit.person.layout.shown[0].key])
    work_until(visit, lambda: fault.fired)
    (playlist,) = visit.person.in_spotify().values()
    uris = visit.person.uris(visit.person.layout.shown[0].songs)
    visit.account.add(playlist, uris[0])
    visit.settle(None)
    assert [entry.uri for entry in playlist.entries] == uris


def test_an_edit_between_two_moves_shifts_no_song_into_the_wrong_place(visit, monkeypatch):
    person, account = visit.person, visit.account
    save(visit)
    proposed = min(person.layout.shown, key=lambda each: len(each.songs))
    playlist = person.in_spotify()[f"P: {proposed.name}"]
    person.edit(proposed, "order", order="energy")
    choose = visit.chaos.fault_for

    def edit_after_the_first_move(call):
        if visit.chaos.just_wrote and not account.edited:
            for place, uri in enumerate(visit.meddler.spare[:3]):
                account.add(playlist, uri, 2 * place)
        return choose(call)

    visit.chaos.just_wrote = False
    monkeypatch.setattr(visit.chaos, "fault_for", edit_after_the_first_move)
    save(visit)
    assert account.edited
    wanted = person.uris(person.layout.playlist(proposed.key).songs)
    account.check_holds(playlist.id, wanted, in_order=True)


def test_undo_leaves_a_playlist_in_which_a_song_was_put_back_by_hand(visit):
    person, account = visit.person, visit.account
    save(visit)
    first, (source, target) = person.last_save, person.layout.shown
    person.act("move/", songs=source.songs[0], to=target.key)
    save(visit)
    playlist, (uri,) = person.in_spotify()[f"P: {target.name}"], person.uris(source.songs[:1])
    visit.machine.wait(60)
    account.remove(playlist, uri)
    account.add(playlist, uri)
    person.post(f"/saves/{first.pk}/undo/")
    visit.settle(None)
    assert playlist in person.in_spotify().values()
