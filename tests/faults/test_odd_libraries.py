"""What real libraries hold, and have broken other playlist tools with."""

from dataclasses import replace

from playlister.library import store
from playlister.library.models import Playlist
from playlister.library.recordings import REASONS
from playlister.sources.records import Kind
from tests.exports.files import A
from tests.standin.awkward import ADDED_AT, EPISODE, LOCAL_FILE
from tests.standin.world import Entry as SpotifyEntry
from tests.support.person import calls, fail, work


def insert(person, name, place, *uris):
    playlist = person.spotify(name)
    playlist.entries[place:place] = [SpotifyEntry(uri, ADDED_AT) for uri in uris]
    return playlist


def test_null_entries_are_counted_and_do_not_shift_the_pages(carol):
    playlist = insert(carol, "Kitchen dancing", 48, None, None, None)
    held = store.held_in(carol.study().mirror(playlist.name).memberships.all())
    assert [s.track.track_id for s in held] == [(e.uri or "")[14:] for e in playlist.entries]
    assert [song.track.kind for song in held].count(Kind.GONE) == 3


def test_a_playlist_of_only_local_files_is_read_and_nothing_is_sent_for_it(carol):
    carol.spotify("Gym").entries = [SpotifyEntry(LOCAL_FILE, ADDED_AT)]
    source = carol.study().mirror("Gym")
    assert [s.track.kind for s in store.held_in(source.memberships.all())] == [Kind.LOCAL]
    assert "Save to Spotify" not in carol.organize(source=source.pk)
    assert not calls(carol.world, "spotify POST")


def test_filing_and_undo_leave_local_files_episodes_and_dates_where_they_are(carol, tastes):
    playlist = insert(carol, "Gym", 3, LOCAL_FILE, EPISODE, None)
    before = [replace(entry) for entry in playlist.entries]
    carol.study().file(uri := tastes.unfiled["Gym"][1], "Gym")
    work(carol.world)
    assert (playlist.entries[:-1], playlist.entries[-1].uri) == (before, uri)
    carol.undo()
    assert playlist.entries == before


def test_an_episode_is_set_aside_and_the_rest_of_its_playlist_is_organized(carol):
    playlist = insert(carol, "Gym", 3, EPISODE)
    carol.study().organize(source=carol.mirror("Gym").pk)
    assert len(carol.layout.set_aside[REASONS[Kind.EPISODE]]) == 1
    assert carol.layout.placed_count == len(playlist.entries) - 1


def test_nulls_in_the_list_of_playlists_hide_none_of_them(alice, world):
    listed = [world.playlists.get(key) for key in world.users["alice"].follows]
    assert None in listed and any(each.sparse for each in filter(None, listed))
    own = {each.id: len(each.entries) for each in listed if each and each.owner == "alice"}
    read = Playlist.objects.filter(library=alice.study().library, is_likes=False)
    assert {each.external_id: each.memberships.count() for each in read} == own


def test_a_release_date_may_have_any_precision_or_be_invalid(alice, world):
    dates = {"0000": "", "1999": "1999", "1999-04": "1999-04", "1999-04-03": "1999-04-03"}
    liked = [world.catalogue.songs[entry.uri[14:]] for entry in world.users["alice"].likes[20:24]]
    for song, date in zip(liked, dates, strict=True):
        world.catalogue.songs[song.id] = replace(song, release_date=date)
    stored = dict(alice.study().library.songs.values_list("track_id", "release_date"))
    assert [stored[song.id] for song in liked] == list(dates.values())


def test_another_id_of_a_recording_that_is_there_is_not_added(carol, tastes):
    catalogue, uri = carol.world.catalogue.songs, tastes.unfiled["Gym"][1]
    carol.study()
    catalogue[A] = replace(catalogue[uri[14:]], id=A, album="Greatest Hits")
    carol.edit_in_spotify("Gym", add=[f"spotify:track:{A}"])
    before = carol.holds("Gym")
    assert "went to" in carol.file(uri, "Gym")
    work(carol.world)
    assert carol.holds("Gym") == before


def test_a_page_that_fails_is_tried_again_without_those_before_it(alice, world):
    fail(world, "status", route="/me/tracks", nth=4, times=3)
    likes = len(world.users["alice"].likes)
    assert store.members(alice.study().library, None).count() == likes
    assert calls(world, "spotify GET /me/tracks") == -(-likes // 50) + 3
