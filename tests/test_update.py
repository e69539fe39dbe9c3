"""Saving a plan again changes the same Spotify playlists, by the smallest difference."""

import copy
import random

import pytest

from playlister.publishing.items import _moves
from tests.standin.traffic import Tally
from tests.standin.world import Entry
from tests.support.person import fail, pass_time

TAKE_OUT = {"method": "DELETE", "route": "/playlists/{id}/items"}


def writes(world):
    calls = world.traffic.tally.calls
    return {c: n for c, n in calls.items() if c.startswith("spotify") and " GET " not in c}


def uris_in(person, playlist):
    return [entry.uri for entry in person.in_spotify()[f"P: {playlist.name}"].entries]


def move_one(person):
    source, target = person.layout.shown[:2]
    person.act("move/", songs=source.songs[0], to=target.key)
    return source, target, person.uris(source.songs[:1])[0]


def test_new_likes_are_shown_first_then_appended_and_old_songs_stay(alice, world):
    user = world.users["alice"]
    new = [user.likes.pop().uri for _ in range(13)]
    alice.organize()
    alice.save()
    before = copy.deepcopy(alice.in_spotify())
    world.like(user, new)
    pass_time(world, 86_400)

    assert "See what will change" in alice.organize()
    titles = [world.catalogue.songs[uri.rpartition(":")[2]].title for uri in new]
    assert all(title in alice.read(alice.url("changes/")) for title in titles)
    world.traffic.tally = Tally()
    alice.save()
    assert alice.spotify_matches_plan(in_order=False)
    assert list(writes(world)) == ["spotify POST /playlists/{id}/items"]
    for name, playlist in alice.in_spotify().items():
        old = before[name]
        assert (playlist.id, playlist.entries[: len(old.entries)]) == (old.id, old.entries)


def test_an_unliked_song_is_taken_out(saved, world):
    playlist = saved.layout.shown[0]
    (uri,) = saved.uris(playlist.songs[:1])
    world.unlike(world.users["alice"], [uri])
    saved.organize()
    saved.save()
    assert uri not in uris_in(saved, playlist)
    assert saved.spotify_matches_plan(in_order=False)


def test_what_the_person_changed_in_spotify_survives(saved):
    source, _, _ = move_one(saved)
    saved.edit(source, "rename", name="New Name")
    live = saved.in_spotify()[f"P: {source.name}"]
    taken_out, added = live.entries.pop(), Entry(saved.uris(saved.layout.shown[2].songs)[0], None)
    live.entries.append(added)
    live.name, live.description = "P: Mine", "My words"

    assert "so it keeps your name" in saved.save()
    assert (live.name, live.description) == ("P: Mine", "My words")
    assert added in live.entries
    assert taken_out not in live.entries
    assert "Spotify has all of these" in saved.read(saved.url())


def test_a_song_that_the_person_added_again_is_not_taken_out(saved):
    source, _, uri = move_one(saved)
    saved.in_spotify()[f"P: {source.name}"].entries.append(Entry(uri, None))
    assert "every copy stays" in saved.save()
    assert uris_in(saved, source).count(uri) == 2


def test_a_song_that_the_person_put_there_first_is_neither_doubled_nor_undone(saved):
    _, target, uri = move_one(saved)
    saved.in_spotify()[f"P: {target.name}"].entries.append(Entry(uri, None))
    saved.save()
    assert uris_in(saved, target).count(uri) == 1
    saved.undo()
    assert uris_in(saved, target).count(uri) == 1


def test_undo_does_not_bring_back_a_song_that_the_person_took_out(saved):
    source, _, uri = move_one(saved)
    saved.in_spotify()[f"P: {source.name}"].entries.pop(0)
    saved.save()
    saved.undo()
    assert uri not in uris_in(saved, source)


@pytest.mark.parametrize("applied", [True, False])
def test_a_move_with_a_lost_reply_can_still_be_undone(saved, world, applied):
    source, target, uri = move_one(saved)
    fault = fail(world, "drop", applied=applied, **TAKE_OUT)
    saved.save()
    assert fault.fired
    assert saved.spotify_matches_plan(in_order=False)
    saved.undo()
    assert (uris_in(saved, source).count(uri), uris_in(saved, target).count(uri)) == (1, 0)


def test_a_playlist_that_the_person_deleted_is_not_written_to_or_made_again_unasked(saved, world):
    _, target, _ = move_one(saved)
    deleted = saved.in_spotify()[f"P: {target.name}"]
    world.users["alice"].follows.remove(deleted.id)
    assert "You had deleted it" in saved.save()
    assert len(deleted.entries) == len(target.songs)
    page = saved.organize()
    assert "You deleted this in Spotify" in page
    assert " checked>" not in page.partition('id="save"')[2]


@pytest.mark.parametrize("count", [2, 12])
def test_regrouping_reuses_playlists_and_undo_restores_them(saved, count):
    def contents():
        return {
            name: (p.id, p.description, sorted(entry.uri for entry in p.entries))
            for name, p in saved.in_spotify().items()
        }

    before = contents()
    saved.adjust(count=count)
    saved.save()
    assert saved.spotify_matches_plan(in_order=False)
    assert {each[0] for each in before.values()} & {each[0] for each in contents().values()}
    saved.undo()
    assert contents() == before


def test_a_new_play_order_is_made_by_moves_and_can_be_undone(saved):
    playlist = saved.layout.shown[0]
    live = saved.in_spotify()[f"P: {playlist.name}"]
    theirs = Entry(saved.uris(saved.layout.shown[1].songs)[0], None)
    live.entries.insert(3, theirs)
    before = list(live.entries)
    saved.edit(playlist, "order", order="energy")
    saved.save()
    ours = [entry.uri for entry in live.entries if entry is not theirs]
    assert ours == saved.uris(saved.layout.shown[0].songs) != saved.uris(playlist.songs)
    assert live.entries[3] is theirs
    assert set(map(id, live.entries)) == set(map(id, before))
    saved.undo()
    assert live.entries == before


def test_moves_reach_any_order():
    luck = random.Random(0)
    for size in [0, 1, 2, 3, 5, 8, 40] * 20:
        goal, entries = luck.sample(range(size), size), list(range(size))
        for start, length, before in _moves(goal):
            moved = entries[start : start + length]
            del entries[start : start + length]
            entries[before:before] = moved
        assert entries == goal
    assert list(_moves([7, 8, 9, *range(7)])) == [(7, 3, 0)]


@pytest.mark.parametrize("same_song", [True, False])
def test_what_the_person_adds_during_a_lockout_is_not_taken_for_our_write(saved, world, same_song):
    _, target, uri = move_one(saved)
    fail(world, "quota", method="POST", route="/playlists/{id}/items")
    saved.save()
    theirs = uri if same_song else saved.uris(saved.layout.shown[2].songs)[0]
    saved.in_spotify()[f"P: {target.name}"].entries.append(Entry(theirs, None))
    pass_time(world, 48_926)
    saved.finish()
    assert uris_in(saved, target).count(uri) == 1
    saved.undo()
    assert uris_in(saved, target)[len(target.songs) :] == [theirs]


def test_a_playlist_made_after_an_undone_edit_does_not_take_over_the_earlier_one(saved):
    first, second = saved.layout.shown[:2]
    saved.act("move/", songs=first.songs[:5], to=0)
    saved.save()
    theirs = saved.in_spotify()[f"P: {saved.layout.shown[-1].name}"]
    theirs.name, before = "My wedding", list(theirs.entries)
    saved.act("undo/")
    saved.act("move/", songs=second.songs[:5], to=0)
    saved.save()
    assert theirs.entries == before


def test_the_songs_set_aside_can_be_listed_by_reason(organized):
    organized.act("move/", songs=organized.layout.shown[0].songs[:2], to=-1)
    page = organized.read(organized.url("set-aside/"), why="You left it out")
    assert "You left it out: 2" in page and "moved back" in page
    assert page.count('class="song"') == 2 < organized.layout.aside_count
    page = organized.read(organized.url("set-aside/"), why="No such reason")
    assert page.count('class="song"') == organized.layout.aside_count
