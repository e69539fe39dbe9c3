import csv
import gzip
import json
import os
import subprocess
import sys
from argparse import Namespace

import pytest

from playlister.cli import corpus as commands
from playlister.corpus import changing, store, training
from playlister.corpus.models import Appearance, Playlist, Training
from playlister.corpus.store import corpus_model, corpus_version, playlists_sharing
from tests.support.isolation import sealed

pytest.importorskip("gensim")

ID = "0123456789abcdefghijkl"
CSV = f"""playlist,playlist_id,track_id,title,artists,energy
Liked Songs,,,Private,Hidden,0.1
Duets,1,{ID},Together,Ana;Bo,0.5
Duets,1,{ID},Together,Ana;Bo,0.5
Duets,2,,Apart,Bo,0.5
Empty,3,,,,
"""


def track(artist, number):
    return {
        "artist_name": artist,
        "track_name": f"{artist} song {number}",
        "track_uri": f"spotify:track:{artist:0<20}{number:02}",
        "duration_ms": 200_000,
    }


def a_slice(**artists_by_title):
    """Four overlapping playlists for each title."""
    lists = [
        {"name": title, "pid": start, "tracks": [track(artist, start + n) for n in range(8)]}
        for title, artist in artists_by_title.items()
        for start in range(4)
    ]
    return json.dumps({"info": {"slice": "0-999"}, "playlists": lists}).encode()


SLICE = a_slice(Gym="Anvil", Sleep="Lull")


@pytest.fixture
def add(db, tmp_path, monkeypatch):
    monkeypatch.setattr(commands, "prepare_database", lambda: None)  # it closes the connection

    def add(*contents):
        paths = [tmp_path / f"file{number}" for number in range(len(contents))]
        for path, content in zip(paths, contents, strict=True):
            path.write_bytes(content if isinstance(content, bytes) else content.encode())
        commands.add(Namespace(files=paths))

    return add


def test_without_a_corpus_there_is_nothing(add, capsys):
    commands.show(Namespace())
    assert "no corpus" in capsys.readouterr().out
    assert (corpus_version(), corpus_model(), list(playlists_sharing({"Ana"}))) == ("", None, [])


@pytest.mark.parametrize(
    "content", [SLICE, gzip.compress(SLICE), b"\xef\xbb\xbf\n" + SLICE], ids=len
)
def test_a_slice_is_stored_and_learnt(add, capsys, content):
    add(content)
    assert "Playlists: 8\nSongs in them, with repeats: 64\n" in capsys.readouterr().out
    assert set(corpus_model().vocabulary.words) == {"gym", "sleep"}
    title, songs = next(playlists_sharing({"Lull"}))
    assert (title, songs[0][:3]) == ("Sleep", ("Lull" + "0" * 18, "Lull song 0", ("Lull",)))


def test_a_csv_gives_its_playlists_but_not_its_likes(add, capsys):
    add(CSV)
    assert "has not learnt" in capsys.readouterr().err
    found = [
        (title, [s[:3] for s in songs]) for title, songs in playlists_sharing({"BO", "Hidden"})
    ]
    assert found == [
        ("Duets", [(ID, "Together", ("Ana", "Bo"))]),
        ("Duets", [("", "Apart", ("Bo",))]),
    ]


def test_adding_again_changes_nothing(add, monkeypatch):
    monkeypatch.setattr(changing, "BATCH", 3)
    add(SLICE, SLICE)
    before = corpus_version(), Training.objects.get().pk
    add(gzip.compress(SLICE))
    assert (Playlist.objects.count(), Appearance.objects.count()) == (8, 8)
    assert (corpus_version(), Training.objects.get().pk) == before


def test_another_file_changes_the_version_and_the_model(add):
    add(SLICE)
    before = corpus_version()
    add(a_slice(Party="Glitter"))
    assert corpus_version() not in ("", before)
    assert set(corpus_model().vocabulary.words) == {"gym", "sleep", "party"}


def test_a_stopped_add_is_finished_by_the_next(add, monkeypatch):
    with monkeypatch.context() as stopped:
        stopped.setattr(commands, "retrain", lambda: None)
        add(SLICE)
    untrained = corpus_version()
    add(SLICE)
    assert corpus_model()
    assert corpus_version() != untrained != ""


def test_clearing_leaves_nothing(add):
    add(SLICE)
    commands.clear(Namespace())
    assert (corpus_version(), corpus_model(), Appearance.objects.count()) == ("", None, 0)


BAD_FILES = {
    "it is empty": b"",
    "JSON is cut off": SLICE[:-50],
    "it is cut off": gzip.compress(SLICE)[:-50],
    "not a slice": b'{"tracks": []}',
    "playlist 1 tracks 0 track_name": b'{"playlists": [{"name": "A", "tracks": [{}]}]}',
    "no playlist with a title": "playlist,title,artists\nLiked Songs,Private,Hidden\n",
}


@pytest.mark.parametrize("cause", BAD_FILES)
def test_a_bad_file_is_named_and_nothing_is_added(add, cause):
    with pytest.raises(SystemExit, match=f"file1: .*{cause}"):
        add(SLICE, BAD_FILES[cause])
    assert not Playlist.objects.exists()


def test_a_missing_file_is_named(add, tmp_path):
    with pytest.raises(SystemExit, match=r"gone\.json: it cannot be read"):
        commands.add(Namespace(files=[tmp_path / "gone.json"]))


def test_text_that_a_database_would_refuse_is_mended(add):
    add(json.dumps({"playlists": [{"name": "A\0b", "tracks": [track("Ana", 1)]}]}))
    assert Playlist.objects.get().title == "Ab"


@pytest.mark.parametrize("artists_a_query", [1, 100])
def test_playlists_that_share_most_artists_come_first(add, monkeypatch, artists_a_query):
    monkeypatch.setattr(store, "ARTISTS_A_QUERY", artists_a_query)
    add("playlist,title,artists\nOne,a,Ana\nNone,c,Cy\nBoth,a,Ana\nBoth,b,Bo\n")
    assert [each.title for each in playlists_sharing({"Ana", "Bo"})] == ["Both", "One"]
    assert len(list(playlists_sharing({"Ana", "Bo"}, limit=1))) == 1


def test_a_large_corpus_is_stored_whole_and_learnt_from_a_sample(add, monkeypatch):
    monkeypatch.setattr(training, "MOST_ROWS", 56)
    add(SLICE)
    assert (Playlist.objects.count(), Training.objects.get().playlists) == (8, 7)


def test_generate_makes_no_database_and_uses_a_corpus_once_there_is_one(tmp_path):
    data, out = tmp_path / "data", tmp_path / "out.csv"
    rows = [f"Liked Songs,New {n},{artist}" for artist in ("Anvil", "Lull") for n in range(10)]
    (tmp_path / "library.csv").write_text("\n".join(["playlist,title,artists", *rows]))
    (tmp_path / "slice.json").write_bytes(a_slice(Zorp="Anvil", Quux="Lull"))

    def run(line):
        command = [sys.executable, "-m", "playlister", *line.format(tmp_path).split()]
        environment = os.environ | sealed(data) | {"PLAYLISTER_TEXT_MODEL": ""}
        return subprocess.run(command, env=environment, check=True, capture_output=True, text=True)

    generate = "generate {0}/library.csv --out {0}/out.csv --words quux --size 5 --no-lookup"
    assert "no good match" in run(generate).stderr
    assert not list(data.glob("*.sqlite3"))
    run("corpus add {0}/slice.json")
    run(generate + " --method songwards")
    assert [row["artists"] for row in csv.DictReader(out.read_text().splitlines())] == ["Lull"] * 5
