from dataclasses import replace

import pytest

from analysis.lyrics.published import METHODS
from playlister.cli import loading
from playlister.cli.assign import ALREADY_THERE, COLUMNS, NO_LYRICS, assign
from playlister.cli.main import build_parser
from playlister.library.demo import demo_collection
from playlister.sources.records import Collection, Entry, Listing
from tests.analysis.tables import embed
from tests.filing.libraries import FILLER, WORDS
from tests.support.libraries import read_rows, with_ids, write_library

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")

LIKES = with_ids(demo_collection(90)).likes
FIRST, SECOND = Listing("First", LIKES[:20]), Listing("Second", LIKES[20:40])


@pytest.fixture
def run_on(tmp_path, monkeypatch):
    monkeypatch.setattr(loading, "load_text_model", lambda name: embed)

    def run_on(file, *words):
        line = ["assign", file, "--no-lookup", "--out", tmp_path / "out.csv", *words]
        assign(build_parser().parse_args(list(map(str, line))))
        return read_rows(tmp_path / "out.csv")

    return run_on


@pytest.fixture
def run(run_on, tmp_path):
    def run(playlists, *words, likes=LIKES):
        return run_on(write_library(tmp_path / "in.csv", Collection(likes, playlists)), *words)

    return run


def column(rows, name):
    return {row[name] for row in rows}


def test_each_unfiled_like_gets_three_homes_with_falling_confidence(run):
    rows = run([FIRST, SECOND, Listing("Third", LIKES[40:50]), Listing("Fourth", LIKES[50:60])])
    assert tuple(rows[0])[:5] == COLUMNS
    assert column(rows, "track_id") == {entry.track.track_id for entry in LIKES[60:]}
    assert [row["rank"] for row in rows] == ["1", "2", "3"] * 30
    confidences = [float(row["confidence"]) for row in rows[:3]]
    assert confidences == sorted(confidences, reverse=True)


@pytest.mark.parametrize("playlists", [[], [Listing("Empty", [])]])
def test_no_playlists_is_a_plain_message(run, playlists):
    with pytest.raises(SystemExit, match="no playlist with songs"):
        run(playlists)


def test_no_likes_is_a_plain_message(run):
    with pytest.raises(SystemExit, match="no liked songs"):
        run([FIRST, SECOND], likes=[])


def test_with_every_like_filed_there_is_nothing_to_write(run):
    assert run([FIRST, SECOND], likes=LIKES[:40]) == []


@pytest.mark.parametrize("size", [2, 20])
def test_a_lone_playlist_is_never_filed_into_unasked(run, size):
    rows = run([Listing("Only", LIKES[:size])])
    assert len(rows) == 90 - size
    assert column(rows, "playlist") == {"Only"}
    assert "file" not in column(rows, "action")


def test_namesakes_are_told_apart_by_id(run):
    twins = [replace(FIRST, playlist_id="a"), replace(SECOND, name="First", playlist_id="b")]
    assert {(row["playlist"], row["playlist_id"]) for row in run(twins)} == {
        ("First", "a"),
        ("First", "b"),
    }


def test_playlists_with_the_same_songs_are_equally_likely(run):
    rows = run([FIRST, replace(FIRST, name="Copy")])
    assert [row["confidence"] for row in rows[::2]] == [row["confidence"] for row in rows[1::2]]
    assert "file" not in column(rows, "action")


def test_a_skipped_playlist_is_not_offered_and_its_songs_need_homes(run):
    rows = run([FIRST, SECOND], "--skip", "second")
    assert (column(rows, "playlist"), len(rows)) == ({"First"}, 70)
    with pytest.raises(SystemExit, match="no playlist called “Third”"):
        run([FIRST, SECOND], "--skip", "Third")


def test_a_second_copy_of_a_filed_song_is_left(run):
    copy = Entry(replace(LIKES[0].track, track_id="x" * 22), LIKES[0].added_at)
    row = next(r for r in run([FIRST, SECOND], likes=[*LIKES, copy]) if r["track_id"] == "x" * 22)
    assert (row["playlist"], row["action"], row["note"]) == ("First", "leave", ALREADY_THERE)


@pytest.mark.parametrize("method", METHODS)
def test_a_lyrics_method_says_when_it_has_no_lyrics(run, method):
    with pytest.raises(SystemExit, match="songs with lyrics"):
        run([FIRST, SECOND], "--method", method)


@pytest.mark.parametrize("method", METHODS)
def test_a_lyrics_method_suggests_homes_only_for_songs_with_lyrics(run_on, tmp_path, method):
    lines = ["playlist,title,artists,lyrics", "Liked Songs,Wordless,Nobody,"]
    for genre in ("metal", "disco"):
        text = f"{WORDS[genre]} {FILLER} " * 20
        lines += [f"{genre},{genre} {n},Artist {n},{text}" for n in range(6)]
        lines += [f"Liked Songs,New {genre},Newcomer,{text}"]
    (file := tmp_path / "in.csv").write_text("\n".join(lines))
    best = {r["title"]: r for r in run_on(file, "--method", method) if r["rank"] == "1"}
    assert {title: row["playlist"] for title, row in best.items()} == {
        "Wordless": "",
        "New metal": "metal",
        "New disco": "disco",
    }
    assert (best["Wordless"]["action"], best["Wordless"]["note"]) == ("leave", NO_LYRICS)
