"""Which list is the likes, and how rows and files become one collection."""

import json
from datetime import UTC, datetime

from playlister.sources.exports import Plays

from .files import A, B, read, read_files, refusal, songs, titles, your_library

ROAD = "Title,Artist\nTide,Ana\nMoss,Bo\n"
LIBRARY = your_library({"track": "Tide", "artist": "Ana", "uri": f"spotify:track:{A}"})


def test_a_lone_list_is_taken_as_the_likes() -> None:
    export = read(ROAD, "Road_Trip.csv")
    assert (export.lone_list, export.collection.playlists) == ("Road Trip", [])
    assert [entry.track.title for entry in export.collection.likes] == ["Tide", "Moss"]


def test_among_several_lists_only_a_name_makes_the_likes() -> None:
    assert read_files({"road.csv": ROAD, "rain.csv": ROAD}).collection.likes == []
    assert read_files({"road.csv": ROAD, "my_liked_2024.csv": ROAD}).lone_list == "my liked 2024"


def test_playlisters_csv_with_one_playlist_has_no_likes() -> None:
    export = read("playlist,title,artists\nRoad ,Tide,Ana\n")
    assert (export.collection.likes, export.collection.playlists[0].name) == ([], "Road ")


def test_playlist_ids_part_namesakes_and_join_a_renamed_playlist() -> None:
    rows = "Mix,1,Tide,Ana\nMix,2,Moss,Bo\nOld mix,1,Fern,Cy\nNew,3,,\n"
    export = read(f"playlist,playlist_id,title,artists\n{rows}")
    assert [titles(p.entries) for p in export.collection.playlists] == [
        ["Tide", "Fern"],
        ["Moss"],
        [],
    ]
    assert not export.skipped


def test_repeats_are_one_like_with_all_that_their_rows_know() -> None:
    (song,) = songs("Title,Artist,Album,Energy\nTide,Ana,Shore,\nTIDE,ana,,0.5\n")
    assert (song.title, song.album, song.features) == ("Tide", "Shore", {"energy": 0.5})


def test_japanese_titles_are_not_repeats() -> None:
    assert len(songs("Title,Artist\nあさの道,Ana\n寒い夜,Ana\n")) == 2


def test_a_song_without_an_id_joins_the_one_that_another_file_knows() -> None:
    files: dict[str, str | bytes] = {
        "YourLibrary.json": LIBRARY,
        "road.csv": "Title,Artist,ISRC\ntide,Ana;Bo,ZZABC2400001\n",
        "rain.csv": "Title,Artist,Energy\nTide,Ana,0.5\n",
    }
    collection = read_files(files).collection
    song = collection.likes[0].track
    assert (song.key, song.isrc, song.artists) == (A, "ZZABC2400001", ("Ana", "Bo"))
    assert [playlist.entries[0].track for playlist in collection.playlists] == [song, song]


def test_a_row_with_only_an_isrc_joins_the_row_that_has_the_id() -> None:
    (song,) = songs(f"Track ID,ISRC\n,ZZABC2400001\n{A},ZZABC2400001\n")
    assert song.key == A


def test_recordings_with_different_isrcs_stay_apart() -> None:
    row = "Title,Artist,ISRC\nTide,Ana,ZZABC240000"
    assert read_files({"a.csv": f"{row}1\n", "b.csv": f"{row}2\n"}).counts()["songs"] == 2


def test_a_later_copy_of_a_list_adds_only_what_is_new() -> None:
    export = read_files({"road.csv": ROAD, "road (1).csv": f"{ROAD}Fern,Cy\n"})
    assert titles(export.collection.likes) == ["Tide", "Moss", "Fern"]


def yearly(ended: str, ms_played: int = 90_000) -> dict[str, object]:
    return {"endTime": ended, "artistName": "Ana", "trackName": "Tide", "msPlayed": ms_played}


def test_plays_are_counted_once_across_both_histories_and_without_skips() -> None:
    extended = {
        "ts": "2024-03-01T10:00:30Z",
        "ms_played": 90_000,
        "spotify_track_uri": f"spotify:track:{B}",
        "master_metadata_track_name": "Tide",
        "master_metadata_album_artist_name": "Ana",
        "ip_addr": "192.0.2.1",
    }
    year = [yearly("2024-03-01 10:00"), yearly("2024-01-01 09:00"), yearly("2024-05-01 09:00", 900)]
    export = read_files(
        {"a.json": json.dumps([extended]), "b.json": json.dumps(year), "c.json": LIBRARY}
    )
    assert export.plays == {A: Plays(2, datetime(2024, 3, 1, 10, 0, 30, tzinfo=UTC))}
    assert export.counts()["songs"] == 1


def test_history_that_matches_nothing_asks_for_the_library() -> None:
    assert "add YourLibrary.json" in refusal(json.dumps([yearly("2024-03-01 10:00")]))
