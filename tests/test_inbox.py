"""Filing likes by hand, and keeping up with what the person does in Spotify."""

import re

import pytest

from playlister.library.demo import demo_collection
from playlister.library.models import Verdict
from playlister.sources.records import Collection, Listing
from tests.standin.world import MAX_ENTRIES, Entry, timestamp
from tests.support.collector import Collector, field
from tests.support.person import calls, fail, pass_time, text_of, work


@pytest.fixture
def gym(carol, tastes):
    """A like that belongs in Gym, in a library that has been learned."""
    carol.study()
    return tastes.unfiled["Gym"][1]


def verdicts(person, uri):
    rows = person.library.decisions.filter(song=person.song(uri))
    return dict(rows.values_list("playlist__name", "verdict"))


def test_the_first_visit_shows_progress_and_then_the_unfiled_likes(carol, tastes):
    assert "Getting to know your music" in carol.read("/inbox/")
    work(carol.world)
    page, inbox = carol.read("/inbox/"), carol.inbox
    assert f"{len(inbox.waiting)} songs to file" in page
    filed = {uri for name in tastes.unfiled for uri in carol.holds(name)}
    assert set(carol.waiting) == {e.uri for e in carol.world.users["carol"].likes} - filed
    for name, uris in tastes.unfiled.items():
        for uri in uris[1:]:
            best = inbox.find(carol.song(uri)).own.homes[0]
            assert best.playlist == carol.mirror(name).pk


def test_an_accepted_song_is_appended_once_and_the_next_is_shown(carol, gym):
    before = carol.holds("Gym")
    page = carol.file(gym, "Gym")
    assert "went to" in page
    assert field(page, "song") != str(carol.song(gym))
    carol.file(gym, "Gym")  # a second tab
    work(carol.world)
    assert carol.holds("Gym") == [*before, gym]
    assert gym not in carol.study().waiting


def test_a_song_can_go_to_several_and_those_passed_over_are_refused(carol, gym):
    ids = {name: carol.mirror(name).pk for name in ("Gym", "Long drive", "Late desk")}
    carol.decide(gym, playlists=[ids["Long drive"], ids["Late desk"]], shown=list(ids.values()))
    work(carol.world)
    assert [gym in carol.holds(name) for name in ids] == [False, True, True]
    assert verdicts(carol, gym)["Gym"] == Verdict.REJECTED


def test_a_skipped_song_goes_last_and_one_set_aside_can_be_brought_back(carol, gym):
    first = carol.waiting[0]
    carol.decide(first, action="skip")
    assert carol.waiting[-1] == first
    assert "1 song set aside" in carol.decide(gym, action="none", shown=carol.mirror("Gym").pk)
    assert gym not in carol.study().waiting
    assert "1 song set aside" in carol.read("/inbox/set-aside/")
    carol.post("/inbox/bring-back/", songs=carol.song(gym))
    work(carol.world)
    assert gym in carol.waiting and not verdicts(carol, gym)


@pytest.mark.parametrize("written", [False, True])
def test_undo_takes_the_song_back_out(carol, gym, written):
    before, page = carol.holds("Gym"), carol.file(gym, "Gym")
    if written:
        work(carol.world)
    page = carol.decide(gym, action="undo", since=field(page, "since"))
    assert field(page, "song") == str(carol.song(gym))
    work(carol.world)
    assert carol.holds("Gym") == before
    assert gym in carol.study().waiting


def test_the_confident_ones_are_accepted_together(carol, tastes, gym):
    songs = [each.song for each in carol.inbox.confident]
    assert len(songs) > 1
    assert f"{len(songs)} songs with a clear home" in carol.read("/inbox/confident/")
    carol.post("/inbox/confident/accept/", songs=songs[1:])
    work(carol.world)
    filed = {
        uri for name, uris in tastes.unfiled.items() for uri in uris if uri in carol.holds(name)
    }
    assert filed == set(carol.uris(songs[1:])) != set()


def test_a_song_taken_out_in_spotify_is_not_offered_there_again(carol, gym):
    carol.file(gym, "Gym")
    work(carol.world)
    carol.edit_in_spotify("Gym", remove=[gym])
    waiting = carol.study().inbox.find(carol.song(gym))
    assert verdicts(carol, gym) == {"Gym": Verdict.REJECTED}
    assert carol.mirror("Gym").pk not in [home.playlist for home in waiting.own.homes]


def test_a_sync_notices_unlikes_and_playlists_renamed_edited_or_deleted(carol, tastes, gym):
    drive = tastes.unfiled["Long drive"][1]
    carol.unlike(gym)
    carol.edit_in_spotify("Long drive", add=[drive])
    carol.spotify("Gym").name = "Weights"
    carol.world.users["carol"].follows.remove(carol.spotify("Late desk").id)
    assert not {gym, drive} & set(carol.study().waiting)
    names = {playlist.name for playlist in carol.inbox.playlists.values()}
    assert names == {"Weights", "Long drive", "Kitchen dancing"}


def test_a_sync_with_no_news_takes_two_calls(carol, gym):
    before = calls(carol.world)
    carol.study()
    assert calls(carol.world) - before == 2


def test_a_list_read_in_part_is_not_taken_for_removals(carol, gym):
    name = "Kitchen dancing"
    assert len(carol.holds(name)) > 50
    carol.edit_in_spotify(name)
    waiting = carol.waiting
    fail(carol.world, "status", route="/playlists/{id}/items", nth=2, times=1000)
    assert carol.study().waiting == waiting
    assert not carol.library.decisions.exists()


def test_only_playlists_that_are_ticked_and_writable_are_offered(carol, tastes):
    world, user = carol.world, carol.world.users["carol"]
    for owner, name in (("carol", "March 2024"), ("someone-else", "Theirs"), ("carol", "Full")):
        playlist = world.add_playlist(owner, name)
        playlist.entries = carol.spotify("Gym").entries[:9]
        user.follows.append(playlist.id)
    playlist.entries += [
        Entry(playlist.entries[0].uri, timestamp(n)) for n in range(9, MAX_ENTRIES)
    ]
    assert {p.name for p in carol.study().inbox.playlists.values()} == set(tastes.unfiled)
    page = carol.read("/playlists/")
    assert "looks like a period of time" in page and "· full" in page and "Theirs" not in page

    march, gym = carol.mirror("March 2024").pk, carol.mirror("Gym").pk
    carol.post("/playlists/tick/", shown=[march, gym], playlists=[march])
    work(world)
    assert march in carol.inbox.playlists and gym not in carol.inbox.playlists
    assert carol.holds("Gym")[-1] in carol.waiting


def test_a_playlist_has_a_page_from_which_likes_are_added(carol, gym):
    address = f"/playlists/{carol.mirror('Gym').pk}/"
    page = carol.read(address)
    assert "% predictable" in page and "New songs among your playlists" in page
    assert re.search(r"<td>Energy</td><td>\d+</td><td>\d+</td>", page)
    assert 'aria-current="true">Playlists' in page
    assert f"{address}add/{carol.song(gym)}/" in page
    assert "Filed here lately" in text_of(carol.post(f"{address}add/{carol.song(gym)}/"))
    work(carol.world)
    assert carol.holds("Gym")[-1] == gym


def test_songs_that_fit_nowhere_are_offered_as_a_playlist(carol, gym):
    page = carol.read("/inbox/")
    assert "These fit nowhere, but go together" in page
    songs = field(page, "songs")
    carol.post("/create/make/", name=field(page, "name"), songs=songs)
    work(carol.world)
    (playlist,) = carol.layout.shown
    assert sorted(playlist.songs) == sorted(map(int, songs.split(",")))
    assert songs not in carol.read("/inbox/")
    carol.save()
    assert not set(carol.study().waiting) & set(carol.uris(playlist.songs))


def test_with_no_playlists_of_their_own_new_likes_join_the_made_ones(carol, tastes):
    carol.world.users["carol"].follows.clear()
    carol.study()
    assert "you have none yet" in carol.read("/inbox/")
    carol.organize()
    carol.save()
    pass_time(carol.world, 600)
    carol.like(new := tastes.unfiled["Gym"][0])
    assert carol.study().waiting == [new]
    home = carol.inbox.playlists[carol.inbox.waiting[0].made.homes[0].playlist]
    carol.file(new, home.name)
    work(carol.world)
    assert carol.holds(home.name)[-1] == new
    carol.organize()
    assert carol.spotify_matches_plan(in_order=False)


@pytest.mark.parametrize("sizes", [[30], [2], [0, 30], [20, 20]])
def test_odd_playlists_from_a_file_give_an_inbox(owner, sizes):
    likes = demo_collection(60).likes
    person = Collector(owner.world)
    person.client = owner.client
    person.upload(Collection(likes, [Listing("Same", likes[:size]) for size in sizes]))
    assert f"{60 - max(sizes)} songs to file" in person.study().read("/inbox/")
    assert not person.inbox.confident or max(sizes) > 2
    playlist = next(iter(person.inbox.playlists))
    person.post("/inbox/decide/", song=person.inbox.waiting[0].song, home=playlist)
    assert f"{59 - max(sizes)} songs to file" in person.study().read("/inbox/")
    assert "Filed here lately" in person.read(f"/playlists/{playlist}/")


def test_an_old_tabs_undo_does_not_unsay_a_removal_in_spotify(carol, gym):
    since = field(carol.file(gym, "Gym"), "since")
    work(carol.world)
    carol.edit_in_spotify("Gym", remove=[gym])
    carol.study().decide(gym, action="undo", since=since)
    assert verdicts(carol, gym) == {"Gym": Verdict.REJECTED}


def test_a_song_filed_into_a_made_playlist_stays_filed(carol, gym):
    carol.organize()
    carol.save()
    pass_time(carol.world, 600)
    made = next(p for p in carol.study().inbox.playlists.values() if p.origin == "made")
    carol.file(gym, made.name)
    assert gym not in carol.study().waiting
    assert f'value="{made.pk}"' in carol.read("/create/")
