"""Each exporter's layout."""

import gzip
import io
import json
from datetime import UTC, date, datetime, time

import openpyxl

from playlister.sources.records import Entry, Kind, Track

from .files import A, B, C, read, songs, titles, your_library, zipped


def test_it_reads_exportify_net() -> None:
    export = read(
        "\ufeffTrack URI,Track Name,Album Name,Artist Name(s),Release Date,Duration (ms),Explicit,"
        "Added At,Genres,Record Label,\t\tEnergy,Loudness\n"
        f'spotify:track:{A},Tide,Shore,"Ana;Bo, The Baker",2020-05,201000,true,'
        '2024-01-02T03:04:05Z,"folk,dub",undefined,0.5,-7.25\n',
        "Liked_Songs.csv",
    )
    track = Track(
        A,
        "Tide",
        ("Ana", "Bo, The Baker"),
        album="Shore",
        release_date="2020-05",
        duration_ms=201_000,
        explicit=True,
        genres=("folk", "dub"),
        features={"energy": 0.5, "loudness": -7.25},
    )
    assert export.collection.likes == [Entry(track, datetime(2024, 1, 2, 3, 4, 5, tzinfo=UTC))]


def test_it_reads_a_translation_of_exportify_app_by_position() -> None:
    header = ["URI utworu", "Nazwa", "URI wykonawcy", *"abcdefghijklm", "ISRC", "n", "o"]
    row = [f"spotify:track:{A}", "Tide", f'"spotify:artist:{B}, spotify:artist:{C}"']
    row += [r'"Ana, Bo\, The Baker"', "", "Shore", "", "", "1999", "", "1", "2", "201000"]
    (song,) = songs(f"{','.join(header)},Notatki\n{','.join(row)},,,,,,,a note\n")
    assert (song.title, song.artists) == ("Tide", ("Ana", "Bo, The Baker"))
    assert (song.artist_ids, song.duration_ms, song.genres) == ((B, C), 201_000, ())


def test_it_brings_chosic_to_spotifys_scales() -> None:
    (song,) = songs(
        "#,Song,Artist,BPM,Energy,Speech,Duration,Key,Spotify Track Id,ISRC\n"
        f"1,Tide,Ana,120,64,1,03:13,A#/B♭ Minor,{A},zz-abc-24-00001\n"
    )
    assert song.features == {
        "tempo": 120,
        "energy": 0.64,
        "speechiness": 0.01,
        "key": 10,
        "mode": 0,
    }
    assert (song.track_id, song.isrc, song.duration_ms) == (A, "ZZABC2400001", 193_000)


def test_tunemymusic_favourites_are_likes_and_its_albums_are_not_songs() -> None:
    export = read(
        "Track name,Artist name,Playlist name,Type,Apple - id\n"
        "Tide,Ana,Favorite Songs,Favorite,1\nMoss,Bo,Road,Playlist,2\n"
        "Shore,Ana,Favorite Albums,Album,3\n,,Road,Playlist,\n"
    )
    assert titles(export.collection.likes) == ["Tide"]
    assert [(p.name, titles(p.entries)) for p in export.collection.playlists] == [
        ("Road", ["Moss"])
    ]
    assert export.counts()["skipped"] == 2


def test_another_services_id_is_not_taken_for_spotifys() -> None:
    item = {"id": "1234", "type": "track", "title": "Tide", "artist": "Ana", "duration": "209"}
    assert songs(json.dumps({"data": [item]}), "x.json") == [
        Track("", "Tide", ("Ana",), duration_ms=209_000)
    ]


def test_it_reads_a_dump_of_spotifys_web_api() -> None:
    track = {"id": A, "name": "Tide", "track": True, "album": {"name": "Shore", "id": B}}
    track["artists"] = [{"name": "Ana"}, {"name": "Bo"}]
    assert songs(json.dumps({"items": [{"track": track}]})) == [
        Track(A, "Tide", ("Ana", "Bo"), album="Shore")
    ]


def test_spotifys_playlists_keep_local_files_and_episodes_with_their_kind() -> None:
    items = [
        {"track": {"trackName": "Tide", "artistName": "Ana"}, "episode": None},
        {"track": None, "localTrack": {"uri": "spotify:local:Bo:Demos:Caf%C3%A9+Moss:200"}},
        {"episode": {"episodeName": "Talk", "episodeUri": f"spotify:episode:{B}"}},
    ]
    export = read(json.dumps({"playlists": [{"name": "Road", "items": items}]}), "Playlist1.json")
    (road,) = export.collection.playlists
    assert [(e.track.title, e.track.kind) for e in road.entries] == [
        ("Tide", Kind.TRACK),
        ("Café Moss", Kind.LOCAL),
        ("Talk", Kind.EPISODE),
    ]
    assert (export.counts()["songs"], export.counts()["skipped"]) == (1, 2)
    assert export.collection.likes == []


def test_only_the_music_files_in_spotifys_zip_are_opened() -> None:
    members: dict[str, str | bytes] = {
        "Spotify Account Data/Payments.json": "{broken",
        "Spotify Account Data/Identity.csv": "name,address",
        "__MACOSX/._YourLibrary.json": b"\0\1",
        "Spotify Account Data/StreamingHistory_music_0.json": "[]",
        "Spotify Account Data/YourLibrary.json": your_library({"track": "Tide", "artist": "Ana"}),
    }
    export = read(zipped(members), "my_spotify_data.zip")
    assert titles(export.collection.likes) == ["Tide"]
    assert (export.collection.playlists, export.lone_list) == ([], "")


def test_an_export_all_zip_keeps_empty_playlists_and_namesakes() -> None:
    header, row = "Title,Artist\n", "Tide,Ana\n"
    names = ("liked.csv", "road_trip.csv", "road_trip (1).csv")
    export = read(zipped({**dict.fromkeys(names, header + row), "new.csv": header}), "all.zip")
    playlists = export.collection.playlists
    assert [(p.name, len(p.entries)) for p in playlists] == [*[("road trip", 1)] * 2, ("new", 0)]
    assert playlists[0].playlist_id != playlists[1].playlist_id


def test_it_reads_gzip_with_a_huge_lyrics_cell() -> None:
    text = f'playlist,title,artists,lyrics\nLiked Songs,Tide,Ana;Bo,"{"la " * 200_000}"\n'
    assert songs(gzip.compress(text.encode())) == [Track("", "Tide", ("Ana", "Bo"))]


def test_it_finds_the_songs_in_a_workbook() -> None:
    book = openpyxl.Workbook()
    book.worksheets[0].append(["Read me"])
    sheet = book.create_sheet()
    sheet.append(["Title", "Artist", "Released", "Length", "Energy"])
    sheet.append([1999, "Ana", date(2020, 5, 6), time(3, 13), 0.5])
    book.save(saved := io.BytesIO())
    (song,) = songs(saved.getvalue(), "songs.xlsx")
    assert (song.title, song.release_date, song.duration_ms) == ("1999", "2020-05-06", 193_000)


def test_a_bare_list_of_links_is_enough() -> None:
    text = f"https://open.spotify.com/intl-de/track/{A}?si=x\nspotify:track:{B}"
    assert songs(text, "links.txt") == [Track(A), Track(B)]


def test_links_are_found_under_any_header() -> None:
    assert songs(f"Title,Where\nTide,spotify:track:{A}\n") == [Track(A, "Tide")]


def test_spanish_headers_are_understood() -> None:
    header = "URI de la canción,Nombre de la canción,Nombre(s) del artista,Nombre del álbum"
    (song,) = songs(f"{header}\nspotify:track:{A},Marea,Ana,Orilla\n")
    assert song == Track(A, "Marea", ("Ana",), album="Orilla")
