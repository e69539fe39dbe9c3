import json

import pytest

from playlister.cli.generate import generate
from playlister.cli.main import build_parser
from playlister.library.demo import demo_collection
from tests.support.libraries import read_rows, with_ids, write_library

pytestmark = pytest.mark.django_db  # for the corpus

DEMO = with_ids(demo_collection(120))
TRACKS = [entry.track for entry in DEMO.likes]


@pytest.fixture
def run(tmp_path):
    def run(*words):
        file, out = write_library(tmp_path / "in.csv", DEMO), tmp_path / "out.csv"
        line = ["generate", file, "--no-lookup", "--out", out, *words]
        generate(build_parser().parse_args(list(map(str, line))))
        return read_rows(out)

    return run


@pytest.fixture
def batch(tmp_path):
    def batch(*lines):
        path = tmp_path / "batch.jsonl"
        path.write_text("\n".join(e if isinstance(e, str) else json.dumps(e) for e in lines))
        return path

    return batch


def test_a_seed_is_an_id_a_link_or_a_name(run):
    first, second, third = TRACKS[:3]
    link = f"https://open.spotify.com/track/{second.track_id}?si=1"
    name = f"{third.artists[0]} - {third.title}"
    rows = run("--seed", first.track_id, "--seed", link, "--seed", name, "--size", 12)
    assert list(rows[0])[:4] == ["playlist", "track_id", "title", "artists"]
    assert [row["track_id"] for row in rows[:3]] == [track.track_id for track in TRACKS[:3]]
    assert len({row["track_id"] for row in rows}) == len(rows) == 12


def test_a_batch_gives_a_playlist_for_each_line(run, batch):
    seeds = [TRACKS[0].track_id]
    lines = [
        {"name": "A", "size": 3, "seeds": seeds},
        "",
        {"name": "B", "size": 4, "words": "calm"},
        {"name": "C", "size": 2, "words": "calm", "seeds": seeds},
    ]
    assert "".join(row["playlist"] for row in run("--batch", batch(*lines))) == "AAABBBBCC"


@pytest.mark.parametrize("words", ["xqzt blorp", "🦆"])
def test_nonsense_still_writes_its_best_songs_and_warns(run, capsys, words):
    assert len(run("--words", words, "--size", 7)) == 7
    assert "no good match" in capsys.readouterr().err


def test_a_size_beyond_the_library_writes_all_of_it_and_warns(run, capsys):
    rows = run("--seed", TRACKS[0].track_id, "--size", 5000)
    assert f"has {len(rows)} songs, not 5,000" in capsys.readouterr().err
    assert len(rows) >= 100


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ((), "Say what to make"),
        (("--words", " "), "Say what to make"),
        (("--seed", "xqzt"), "hold no song “xqzt”"),
        (("--seed", " "), "hold no song"),
        (("--seed", "e"), "could be"),
        (("--words", "calm", "--method", "autoencoder"), "starts from songs"),
        (("--words", "calm", "--batch", "b.jsonl"), "cannot be used with"),
        (("--batch", "missing.jsonl"), "Cannot read"),
    ],
)
def test_it_stops_with_a_plain_message_and_writes_nothing(run, tmp_path, words, message):
    with pytest.raises(SystemExit, match=message):
        run(*words)
    assert not (tmp_path / "out.csv").exists()


@pytest.mark.parametrize("line", ["{", {"name": "A"}, {"words": "calm", "size": 0}, {"word": "a"}])
def test_a_bad_line_of_a_batch_is_named(run, batch, line):
    with pytest.raises(SystemExit, match="line 2"):
        run("--batch", batch({"words": "calm"}, line))
