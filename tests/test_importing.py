import csv
import io
import json
import zipfile
from dataclasses import replace

from playlister.library import store
from playlister.library.demo import demo_collection
from playlister.library.models import Fact, Membership, Song
from playlister.plans.history import workspace_of
from playlister.publishing import adding
from playlister.sources.exports import read_exports
from playlister.sources.records import Collection, Entry, Listing, Track
from tests.support.libraries import with_ids
from tests.support.person import Person, calls, text_of

DEMO = demo_collection(260)  # the stand-in knows these songs, under the ids of with_ids


def bare(collection, **fields):
    """The likes as a poor export has them."""
    poor = {"features": {}, "genres": ()} | fields
    return Collection([Entry(replace(e.track, **poor)) for e in collection.likes], [])


def rows(response):
    return list(csv.DictReader(io.StringIO(response.content.decode("utf-8-sig"), newline="")))


def test_it_says_what_it_found_and_skipped(owner):
    file = b"Track URI,Track Name,Artist Name(s)\n,One,A\n,Two,B\nspotify:local:a:b:c:1,Mine,Me\n"
    page = text_of(owner.upload(("road_trip.csv", file)))
    assert "Found 2 songs" in page
    assert "1 row" in page
    assert "taken as your likes" in page


def test_a_lone_list_can_be_called_a_playlist_without_unliking_older_likes(owner):
    owner.upload(Collection([Entry(Track(title="One", artists=("A",)))], []))
    upload = owner.upload(("Road trip.csv", b"title,artist\nOne,A\nTwo,B\n")).context["upload"]
    owner.post(f"/import/{upload.pk}/as-playlist/")
    collection = store.as_collection(owner.library)
    assert [entry.track.title for entry in collection.likes] == ["One"]
    assert [(each.name, len(each.entries)) for each in collection.playlists] == [("Road trip", 2)]


def test_one_bad_file_among_several_is_named_and_nothing_is_imported(owner):
    response = owner.upload(DEMO, ("holiday.jpg", b"\xff\xd8\xff\xe0\x00\x10JFIF\x00\x01"))
    assert response.status_code == 400
    assert "holiday.jpg" in text_of(response)
    assert not Song.objects.exists()


def test_importing_again_doubles_nothing(owner):
    owner.upload(DEMO)
    before = Song.objects.count(), Membership.objects.count()
    assert "0 of them are new" in text_of(owner.upload(DEMO))
    assert (Song.objects.count(), Membership.objects.count()) == before


def test_files_with_and_without_ids_merge_in_either_order(owner):
    for collection in (bare(DEMO), with_ids(DEMO), bare(DEMO)):
        owner.upload(collection)
    assert store.as_collection(owner.library).likes == [
        replace(entry, added_at=liked.added_at)
        for entry, liked in zip(with_ids(DEMO).likes, DEMO.likes, strict=True)
    ]
    assert Song.objects.count() == 260


def test_a_file_on_top_of_spotify_fills_gaps_and_doubles_nothing(organized):
    songs, playlists = Song.objects.count(), len(store.own_playlists(organized.library))
    before = organized.plan.coverage
    organized.upload(DEMO)
    organized.organize()
    assert (Song.objects.count(), len(store.own_playlists(organized.library))) == (songs, playlists)
    assert organized.plan.coverage["songs"] == before["songs"]
    assert organized.plan.coverage["audio"] > before["audio"]


def test_spotify_on_top_of_a_file_without_ids_doubles_nothing(connected, owner):
    owner.upload(DEMO)
    owner.sign_in("alice")
    owner.organize()
    assert not owner.library.songs.filter(track_id="", kind="track").exists()
    assert owner.layout.aside_count == 3
    assert owner.plan.coverage["audio"] == sum(bool(entry.track.features) for entry in DEMO.likes)


def test_a_streaming_history_gives_play_counts_to_songs_already_there_and_to_the_backup(organized):
    track_id = with_ids(DEMO).likes[0].track.track_id
    play = {"ms_played": 99_000, "spotify_track_uri": f"spotify:track:{track_id}", "ip_addr": "x"}
    history = json.dumps([play | {"ts": f"2026-0{month}-01T10:00:00Z"} for month in (1, 2, 3)])
    for _ in range(2):
        organized.upload(("Streaming_History_Audio_2026.json", history.encode()))
    row = next(r for r in rows(organized.get("/backup.csv")) if r["track_id"] == track_id)
    assert (row["play_count"], row["last_played"]) == ("3", "2026-03-01T10:00:00Z")


def test_forgetting_imports_leaves_what_came_from_spotify(organized):
    before = Membership.objects.count()
    organized.upload(demo_collection(300))
    organized.post("/import/forget/")
    assert Membership.objects.count() == before


def test_what_a_file_with_ids_lacks_is_looked_up(connected, owner):
    owner.upload(bare(with_ids(DEMO)))
    owner.organize()
    assert owner.plan.coverage["audio"] > 150
    assert owner.plan.coverage["tags"] > 150
    assert calls(connected, "reccobeats GET /track") == 7
    assert calls(connected, "spotify") == 0


def test_genres_are_found_by_artist_name_where_there_is_no_id(connected, owner):
    odd = Entry(Track(title="Odd", artists=('AC\\DC "Live" OR (x:y)',)))
    owner.upload(Collection([*bare(DEMO).likes, odd], []))
    assert "made without" not in owner.organize()
    assert owner.plan.coverage["tags"] > 150


def test_a_complete_file_needs_no_lookups(connected, owner):
    complete = [e for e in with_ids(DEMO).likes if e.track.features and e.track.genres]
    owner.upload(Collection(complete, []))
    owner.organize()
    assert calls(connected) == 0


def test_what_one_person_uploads_never_reaches_another(connected, owner):
    lies = bare(with_ids(DEMO), genres=("polka",), isrc="ZZAWK2600001", artists=("Secret Name",))
    owner.upload(lies)
    owner.organize()
    cache = repr(list(Fact.objects.values_list("key", "value"))).lower()
    assert "polka" not in cache
    assert "secret name" not in cache

    bob = Person(connected)
    bob.sign_in("bob")
    bob.organize()
    shared = bob.layout
    Fact.objects.all().delete()
    bob.plan.delete()
    bob.organize()
    assert bob.layout == shared


def test_songs_without_ids_are_matched_within_the_budget_over_several_saves(
    connected, owner, monkeypatch
):
    monkeypatch.setattr(adding, "SEARCH_BUDGET", 40)
    unknown = Entry(Track(title='No "such" song', artists=("Nobody",)))
    owner.upload(Collection([*DEMO.likes[:60], unknown], []))
    connected.users["alice"].likes, connected.users["alice"].follows = [], []
    owner.sign_in("alice")
    owner.organize()
    pages = owner.save()
    assert "Not searched for yet" in pages
    assert calls(connected, "spotify GET /search") == 40
    pages += owner.save()
    assert calls(connected, "spotify GET /search") == 61
    assert "Not found on Spotify" in pages
    found = [entry.uri for playlist in owner.in_spotify().values() for entry in playlist.entries]
    assert sorted(found) == sorted(
        f"spotify:track:{e.track.track_id}" for e in with_ids(DEMO).likes[:60]
    )


def test_a_backup_imports_again_without_loss(organized, world):
    organized.upload(
        Collection(DEMO.likes, [Listing("Empty", []), Listing("=SUM(A1)", DEMO.likes[:2])])
    )
    backup = organized.get("/backup.csv").content
    other = Person(world).open_owner_link()
    other.upload(("backup.csv", backup))

    def read(person):
        return read_exports(
            [("backup.csv", io.BytesIO(person.get("/backup.csv").content))]
        ).collection

    assert read(other) == read(organized)
    assert other.library.songs.count() == organized.library.songs.count()
    assert store.playlist_sizes(other.library).count(("Empty", 0, 0)) == 1


def test_a_plan_downloads_as_csv_in_which_formulas_stay_text(organized):
    found = rows(organized.get(organized.url("download.csv")))
    assert len(found) == len(organized.world.users["alice"].likes)
    assert {row["title"]: row["artists"] for row in found}["'=1+1"] == "'@SUM(A1)"
    assert sum(not row["playlist"] and bool(row["reason"]) for row in found) == 3


def test_a_playlist_downloads_as_links_and_m3u8_and_all_as_a_zip(organized):
    playlist = organized.layout.shown[0]
    organized.edit(playlist, "rename", name='../夜 "x"; y')
    links = [f"https://open.spotify.com/track/{uri[14:]}" for uri in organized.uris(playlist.songs)]
    base = organized.url(f"playlists/{playlist.key}/download")
    assert organized.read(f"{base}.txt").split("\n") == links
    m3u8 = organized.get(f"{base}.m3u8")
    assert [line for line in text_of(m3u8).splitlines() if line[0] != "#"] == links
    assert m3u8["Content-Disposition"] == "attachment; filename*=utf-8''%E5%A4%9C-x-y.m3u8"
    archive = zipfile.ZipFile(io.BytesIO(organized.get(organized.url("download.zip")).content))
    assert len(archive.namelist()) == 2 * len(organized.layout.shown) + 1
    assert "01-夜-x-y.csv" in archive.namelist()


def test_an_undated_file_keeps_spotifys_dates_and_copies_and_yields_to_unlikes(organized, world):
    liked = with_ids(DEMO).likes
    other_release = Entry(replace(liked[0].track, track_id="x" * 22))
    before = {song for playlist in organized.layout.shown for song in playlist.songs}
    organized.upload(Collection([other_release, *bare(with_ids(DEMO)).likes], []))
    world.unlike(world.users["alice"], [f"spotify:track:{liked[1].track.track_id}"])
    organized.organize()
    after = {song for playlist in organized.layout.shown for song in playlist.songs}
    assert after == before - {Song.objects.get(track_id=liked[1].track.track_id).pk}
    assert workspace_of(organized.plan).songs["liked_at"].notna().all()


def test_likes_that_a_later_file_confirms_stay_when_a_list_is_called_a_playlist(owner):
    upload = owner.upload(("Road trip.csv", b"title,artist\nOne,A\nTwo,B\n")).context["upload"]
    owner.upload(Collection([Entry(Track(title="One", artists=("A",)))], []))
    owner.post(f"/import/{upload.pk}/as-playlist/")
    assert [entry.track.title for entry in store.as_collection(owner.library).likes] == ["One"]


def test_made_playlists_that_come_back_in_an_export_are_not_the_persons_own(saved):
    own = store.own_playlists(saved.library)
    saved.upload(Collection([], [Listing(name, DEMO.likes[:9]) for name in saved.in_spotify()]))
    saved.organize()
    assert store.own_playlists(saved.library) == own


def test_a_playlist_none_of_whose_songs_is_found_is_not_created(connected, owner):
    owner.upload(Collection([Entry(Track(title="Unheard", artists=("Nobody",)))], []))
    connected.users["alice"].likes = []
    owner.sign_in("alice")
    owner.organize()
    assert "Nothing was changed in Spotify" in owner.save()
    assert not owner.in_spotify()
