import json
import os
import re
import signal
import socket
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest
import requests

from analysis.published import METHODS
from playlister.cli import main
from playlister.library.demo import demo_collection
from playlister.sources.records import Collection, Entry
from playlister.web import forms
from tests.support.libraries import read_rows, with_ids, write_library
from tests.support.person import calls
from tests.support.processes import run_verb, serving, wait_for


def children(pid):
    listed = subprocess.run(["pgrep", "-P", str(pid)], capture_output=True, check=False)
    return set(map(int, listed.stdout.split()))


def alive(pid):
    state = subprocess.run(["ps", "-o", "stat=", str(pid)], capture_output=True, check=False)
    return state.stdout.strip()[:1] not in (b"", b"Z")


def test_organize_writes_a_row_for_each_like_whatever_the_files_order(env, world, tmp_path):
    demo, outputs = with_ids(demo_collection(200)), []
    twin = Entry(replace(demo.likes[0].track, track_id="x" * 22), demo.likes[0].added_at)
    for likes in ([*demo.likes, twin], [twin, *demo.likes[::-1]]):
        file = write_library(tmp_path / "in.csv", Collection(likes, demo.playlists))
        done = run_verb(
            env, "organize", file, "--no-lookup", "--playlists", 6, "--out", tmp_path / "o"
        )
        assert (done.returncode, done.stdout) == (0, "")
        outputs.append(read_rows(tmp_path / "o"))
    rows = outputs[0]
    assert rows == outputs[1]
    assert list(rows[0])[:4] == ["playlist", "track_id", "title", "artists"]
    assert len({row["track_id"] for row in rows}) == len(rows) == 201
    assert len({row["playlist"] for row in rows} - {""}) == 6
    assert [row["reason"] for row in rows if not row["playlist"]] == [
        "A second copy of a recording"
    ]
    assert calls(world) == 0
    assert not list((tmp_path / "data").glob("*.sqlite3"))


def test_organize_looks_up_what_the_file_lacks_and_only_once(env, world, tmp_path):
    likes = with_ids(demo_collection(120)).likes
    bare = [Entry(replace(entry.track, features={}, genres=())) for entry in likes]
    file = write_library(tmp_path / "in.csv", Collection(bare, []))
    words = ["organize", file, "--out", tmp_path / "out.csv", "--method", "kmeans"]
    assert "audio features" in run_verb(env, *words, "--no-lookup").stderr
    assert run_verb(env, *words).returncode == 0
    first = calls(world)
    assert calls(world, "listenbrainz") > calls(world, "spotify") == 0
    assert run_verb(env, *words).returncode == 0
    assert calls(world) == first
    assert (tmp_path / "data/playlister.sqlite3").stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["missing.csv", "--out", "out.csv"], "Cannot read missing.csv"),
        (["in.csv", "--out", "in.csv"], "one of the files to read"),
        (["in.csv", "--out", "no/out.csv"], "a folder that exists"),
        (["in.csv", "--out", "out.csv", "--playlists", "11"], "only 10 songs"),
        (["in.csv", "--out", "out.csv", "--playlists", "0"], "above 0"),
    ],
)
def test_organize_says_what_is_wrong_and_overwrites_nothing(
    env, tmp_path, monkeypatch, words, message
):
    monkeypatch.chdir(tmp_path)
    before = write_library(tmp_path / "in.csv", demo_collection(10)).read_bytes()
    Path("out.csv").write_text("earlier")
    done = run_verb(env, "organize", "--no-lookup", *words)
    assert done.returncode
    assert message in done.stderr
    assert "Traceback" not in done.stderr
    assert (Path("in.csv").read_bytes(), Path("out.csv").read_text()) == (before, "earlier")


def test_inspect_counts_what_a_file_holds(env, library_file):
    likes = [entry.track for entry in demo_collection(260).likes]
    assert json.loads(run_verb(env, "inspect", library_file).stdout) == {
        "songs": 260,
        "liked": 260,
        "playlists": 4,
        "with_features": sum(bool(track.features) for track in likes),
        "with_genres": sum(bool(track.genres) for track in likes),
        "skipped": 0,
    }


def test_the_page_and_the_command_line_offer_every_published_method():
    assert set(main.METHODS["organize"]) == set(forms.METHODS) - {""} == set(METHODS)


def test_serve_keeps_its_worker_running_and_ctrl_c_stops_both(env):
    (folder := Path(env["PLAYLISTER_DATA_DIR"])).mkdir()
    folder.chmod(0o755)
    with serving(env) as server:
        link, pid = server.owner_link(), server.popen.pid
        assert run_verb(env, "link").stdout.strip() == link
        assert "Set-up" in requests.Session().get(link).text
        first = children(pid)
        assert len(first) == 1
        os.kill(min(first), signal.SIGKILL)
        second = wait_for(lambda: (now := children(pid)) - first and now)
        server.popen.send_signal(signal.SIGINT)
        server.popen.wait(20)
        assert not any(map(alive, second))
    assert not any(path.stat().st_mode & 0o077 for path in [folder, *folder.iterdir()])


def test_a_taken_port_gets_a_plain_message(env):
    with socket.create_server(("127.0.0.1", int(env["PLAYLISTER_PORT"]))):
        done = run_verb(env, "serve", "--no-browser")
    assert done.returncode == 1
    assert done.stderr.startswith(f"Port {env['PLAYLISTER_PORT']} is taken")


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        ({"PLAYLISTER_PORT": "eighty"}, "PLAYLISTER_PORT must be a number"),
        ({"PLAYLISTER_URL": "http://localhost:8000"}, "Use https://your.host"),
        ({"PLAYLISTER_SPOTIFY_CLIENT_SECRET": ""}, "Set both"),
        ({"DATABASE_URL": "postgres://127.0.0.1:9/x"}, "set PLAYLISTER_SECRET_KEY"),
    ],
)
def test_a_wrong_setting_stops_the_start_and_says_how_to_mend_it(env, setting, message):
    done = run_verb(env | setting, "serve", "--no-browser")
    assert done.returncode == 1
    assert message in done.stderr
    assert "Traceback" not in done.stderr


def test_help_imports_no_library_and_so_answers_at_once(env):
    def imported(*words):
        done = run_verb(env, *words, command=(sys.executable, "-X", "importtime"))
        assert done.returncode == 0
        return set(re.findall(r"\| +(\w+)\S*$", done.stderr, re.MULTILINE))

    more = imported("-m", "playlister", "--help") - imported("-c", "pass")
    assert more - sys.stdlib_module_names == {"playlister"}
