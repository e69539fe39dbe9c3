import copy
import random

import pytest

from playlister.jobs import runner
from playlister.publishing.journal import Writer
from playlister.publishing.models import Save
from tests.standin.world import Entry
from tests.support.person import calls, fail, pass_time, text_of, work

CREATE = {"method": "POST", "route": "/me/playlists"}
ADD = {"method": "POST", "route": "/playlists/{id}/items"}


def account(world):
    user = world.users["alice"]
    return copy.deepcopy((user.likes, [world.playlists.get(key) for key in user.follows]))


def test_it_creates_each_playlist_privately_with_its_songs_description_and_cover(organized):
    likes, own = account(organized.world)
    page = organized.save()
    assert "Saved to Spotify" in page
    assert organized.spotify_matches_plan()
    made = organized.in_spotify().values()
    assert all(p.cover and p.description and not p.public for p in made)
    assert all(f"https://open.spotify.com/playlist/{p.id}" in page for p in made)
    page = organized.read("/made/")
    assert all(p.id in page for p in made)
    assert "Saved “<bdi>Liked Songs" in page and "just now" in page
    likes_now, playlists_now = account(organized.world)
    assert (likes_now, playlists_now[len(made) :]) == (likes, own)


def test_only_ticked_playlists_are_saved_and_the_rest_can_follow(organized):
    assert "Tick a playlist" in text_of(organized.approve([]))
    first = organized.layout.shown[0]
    organized.save([first.key])
    assert list(organized.in_spotify()) == [f"P: {first.name}"]
    organized.save()
    assert organized.spotify_matches_plan()


def test_a_name_that_exists_is_never_used(organized, world):
    name = organized.layout.shown[0].name
    theirs = world.add_playlist("alice", name.upper())
    world.users["alice"].follows.append(theirs.id)
    organized.save(prefix="")
    assert f"{name} (2)" in organized.in_spotify(prefix=name)
    assert theirs.entries == []


def test_a_prefix_is_one_line_of_limited_length(organized):
    assert "at most 30 characters" in text_of(organized.approve(prefix="x" * 31))
    organized.save(prefix="P:\r\n")
    assert organized.spotify_matches_plan()


def test_clicking_twice_during_or_after_a_save_doubles_nothing(organized):
    organized.approve()
    assert "Saving your playlists" in text_of(organized.approve())
    organized.finish()
    assert "Spotify has these already" in text_of(organized.approve())
    assert Save.objects.count() == 1
    assert organized.spotify_matches_plan()


def test_a_stale_tab_saves_nothing(organized):
    stale = organized.plan.newest_version().pk
    organized.adjust(count=2)
    response = organized.post(organized.url("save/"), version=stale, playlists=[1])
    assert "The plan had changed" in text_of(response)
    assert not Save.objects.exists()


@pytest.mark.parametrize("applied", [True, False])
@pytest.mark.parametrize("kind", ["status", "drop", "malformed"])
def test_a_lost_reply_doubles_neither_a_playlist_nor_a_song(organized, world, kind, applied):
    organized.adjust(count=2)  # so that a playlist takes several batches
    faults = [fail(world, kind, applied=applied, nth=2, **write) for write in (CREATE, ADD)]
    assert "Saved to Spotify" in organized.save()
    assert all(fault.fired for fault in faults)
    assert organized.spotify_matches_plan()


def test_a_write_that_lands_late_is_not_sent_again(organized, world):
    fail(world, "drop", **CREATE)
    organized.approve([1])
    work(world, until=lambda: calls(world, "spotify GET /me/playlists") > 2)
    late = world.add_playlist("alice", f"P: {organized.layout.playlist(1).name}")
    world.users["alice"].follows.insert(0, late.id)
    organized.finish()
    assert calls(world, "spotify POST /me/playlists") == 1
    assert late.entries


def test_a_namesake_that_the_person_makes_meanwhile_is_not_adopted(organized, world):
    fault = fail(world, "drop", **CREATE)
    organized.approve([1])
    work(world, until=lambda: fault.fired)
    theirs = world.add_playlist("alice", f"P: {organized.layout.playlist(1).name}")
    theirs.entries = [world.users["alice"].likes[0]]
    world.users["alice"].follows.insert(0, theirs.id)
    organized.finish()
    assert len(theirs.entries) == 1
    assert f"{theirs.name} (2)" in organized.in_spotify()


class Killed(BaseException):
    pass


def test_a_worker_killed_at_any_point_of_the_journal_doubles_nothing(organized, monkeypatch):
    organized.adjust(count=2)
    record, luck, kills = Writer.record, random.Random(0), 0

    def mortal(writer, change):
        if luck.random() < 0.25:
            raise Killed
        record(writer, change)
        if luck.random() < 0.25:
            raise Killed

    monkeypatch.setattr(Writer, "record", mortal)
    monkeypatch.setattr(runner, "MOST_FAILURES", 1000)
    organized.approve()
    while True:
        try:
            work(organized.world)
            break
        except Killed:
            kills += 1
    assert kills > 5
    assert organized.spotify_matches_plan()


def test_a_token_that_expires_midway_is_refreshed(organized, world):
    for token in world.access_tokens.values():
        token.expires_at = 0
    organized.save()
    assert organized.spotify_matches_plan()


def test_a_save_stopped_by_a_revoked_grant_goes_on_after_signing_in(organized, world, monkeypatch):
    monkeypatch.setattr(runner, "SLICE_SECONDS", -1)
    organized.approve()
    work(world, until=lambda: len(organized.in_spotify()) == 2)
    world.grants[0].revoked = True
    assert "Spotify needs you to sign in again" in organized.finish()
    organized.sign_in("alice")
    assert "Saved to Spotify" in organized.finish()
    assert organized.spotify_matches_plan()


def test_a_save_waits_out_a_lockout_without_calling(organized, world):
    fail(world, "quota", nth=2, **ADD)
    assert "Work resumes by itself" in organized.save()
    pass_time(world, 48_926)
    assert "Saved to Spotify" in organized.finish()
    assert organized.spotify_matches_plan()
    assert not world.traffic.tally.calls_while_blocked


def test_after_a_long_outage_try_again_finishes_the_save(organized, world):
    fail(world, "status", nth=2, times=1000, **ADD)
    assert "Spotify is not answering" in organized.save()
    world.traffic.heal()
    organized.post(f"/saves/{organized.last_save.pk}/retry/")
    assert "Saved to Spotify" in organized.finish()
    assert organized.spotify_matches_plan()


@pytest.mark.parametrize("status", [400, 500])
def test_a_refused_cover_or_description_does_not_fail_the_save(organized, world, status):
    for route in ("/playlists/{id}/images", "/playlists/{id}"):
        fail(world, "status", status=status, method="PUT", route=route, share=1.0)
    assert "Saved to Spotify" in organized.save()
    assert organized.spotify_matches_plan()
    assert not any(playlist.cover for playlist in organized.in_spotify().values())


def test_a_refused_playlist_is_not_called_saved(organized, world):
    fail(world, "status", status=403, **CREATE)
    page = organized.save()
    assert "Spotify refused some of this" in page
    assert "Saved to Spotify" not in page
    organized.save()
    assert organized.spotify_matches_plan()


def test_a_song_that_spotify_no_longer_knows_is_listed_and_the_rest_are_saved(organized, world):
    playlist = organized.layout.shown[0]
    uris = organized.uris(playlist.songs)
    lost = world.catalogue.songs.pop(uris.pop(7).rpartition(":")[2])
    page = organized.save([playlist.key])
    assert "1 song could not be added" in page
    assert lost.title in page
    assert [entry.uri for entry in organized.in_spotify()[f"P: {playlist.name}"].entries] == uris


def test_undo_leaves_the_account_as_it_was_and_the_plan_can_be_saved_again(organized, world):
    before = account(world)
    organized.save()
    fail(world, "drop", applied=True, method="DELETE", route="/me/library")
    assert "Undone" in organized.undo()
    assert account(world) == before
    organized.save()
    assert organized.spotify_matches_plan()


def test_undo_in_the_middle_of_a_save_finds_even_a_playlist_whose_reply_was_lost(organized, world):
    before, fault = account(world), fail(world, "drop", applied=True, nth=3, **CREATE)
    organized.approve()
    work(world, until=lambda: fault.fired)
    organized.undo()
    assert account(world) == before
    assert calls(world, "spotify POST /me/playlists") == 3


@pytest.mark.parametrize(
    "edit",
    [
        lambda p: p.entries.append(Entry(p.entries[0].uri, None)),
        lambda p: p.entries.pop(),
        lambda p: p.entries.reverse(),
        lambda p: setattr(p, "name", "P: Mine now"),
        lambda p: setattr(p, "description", "My words"),
        lambda p: setattr(p, "collaborative", True),
    ],
    ids=["added", "removed", "reordered", "renamed", "described", "shared"],
)
def test_undo_leaves_a_playlist_that_the_person_edited_and_says_so(saved, edit):
    playlist = next(iter(saved.in_spotify().values()))
    edit(playlist)
    assert "You have edited it in Spotify" in saved.undo()
    assert list(saved.in_spotify().values()) == [playlist]


def test_a_made_playlist_can_be_removed_and_brought_back(saved):
    made = saved.plan.made.first()
    saved.post(f"/made/{made.pk}/remove/")
    assert "Removed from Spotify" in saved.finish()
    assert made.name not in saved.in_spotify()
    saved.undo()
    assert saved.spotify_matches_plan()


def test_an_edited_playlist_is_removed_only_on_insisting(saved):
    made = saved.plan.made.first()
    saved.in_spotify()[made.name].entries.pop()
    saved.post(f"/made/{made.pk}/remove/")
    assert "Left in Spotify" in saved.finish()
    assert "Remove anyway" in saved.read("/made/")
    saved.post(f"/made/{made.pk}/remove/", anyway="")
    saved.finish()
    assert made.name not in saved.in_spotify()


def test_a_cover_that_the_person_sets_during_a_lockout_is_kept_and_stops_undo(organized, world):
    fail(world, "quota", **ADD)
    organized.save([1])
    (playlist,) = organized.in_spotify().values()
    playlist.cover = b"theirs"
    pass_time(world, 48_926)
    organized.finish()
    assert playlist.cover == b"theirs"
    assert "You have edited it" in organized.undo()


def test_a_playlist_deleted_during_a_lockout_is_not_filled(organized, world):
    fail(world, "quota", **ADD)
    organized.save([1])
    (playlist,) = organized.in_spotify().values()
    world.users["alice"].follows.remove(playlist.id)
    pass_time(world, 48_926)
    assert "You had deleted it" in organized.finish()
    assert not playlist.entries


def test_a_save_that_stops_at_the_covers_can_be_finished(organized, world):
    fail(world, "premium", method="PUT", route="/playlists/{id}/images")
    assert "Try again" in organized.save()
    organized.post(f"/saves/{organized.last_save.pk}/retry/")
    fail(world, "rate_limit", method="PUT", route="/playlists/{id}/images", times=3)
    organized.finish()
    assert all(playlist.cover for playlist in organized.in_spotify().values())


def test_a_write_that_is_applied_but_answered_with_429_is_not_doubled(organized, world):
    for write in (CREATE, ADD):
        fail(world, "rate_limit", applied=True, **write)
    organized.save()
    assert organized.spotify_matches_plan()
    organized.undo()
    assert not organized.in_spotify()


def test_a_removed_playlist_that_was_saved_anew_is_not_brought_back_too(saved):
    saved.post(f"/made/{saved.plan.made.first().pk}/remove/")
    removal = saved.last_save
    saved.finish()
    saved.save()
    saved.post(f"/saves/{removal.pk}/undo/")
    assert "saved anew since" in saved.finish()
    assert saved.spotify_matches_plan()


def test_two_undos_in_a_row_leave_nothing(saved, world):
    first = saved.last_save
    saved.post(f"/made/{saved.plan.made.last().pk}/remove/")
    saved.finish()
    for save in (saved.last_save, first):
        saved.post(f"/saves/{save.pk}/undo/")
    saved.finish()
    assert not saved.in_spotify()
