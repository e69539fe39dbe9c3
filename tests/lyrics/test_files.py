import csv
import io

from playlister.cli.files import read_files
from playlister.sources.exports import write_collection
from tests.lyrics.texts import VERSES


def export_of(folder, rows, header="lyrics"):
    file = folder / "library.csv"
    with file.open("w", encoding="utf-8", newline="") as stream:
        csv.writer(stream).writerows([("playlist", "title", "artists", header), *rows])
    return read_files([file])


def test_a_song_takes_the_first_lyrics_given_for_it(tmp_path):
    rows = [
        ("Liked Songs", "Paper Boats", "Ana Vey", ""),
        ("Liked Songs", "Interlude", "Ana Vey", ""),
        ("Rain", "Paper Boats", "Ana Vey", VERSES["ja"]),
        ("Sun", "Paper Boats", "Ana Vey", VERSES["en"]),
    ]
    export = export_of(tmp_path, rows, header="Plain Lyrics")
    assert export.lyrics == {export.collection.likes[0].track.key: VERSES["ja"]}


def test_a_cell_may_hold_more_than_100_kb(tmp_path):
    text = "\n".join([VERSES["en"]] * 2000)
    export = export_of(tmp_path, [("Liked Songs", "Paper Boats", "Ana Vey", text)])
    assert list(export.lyrics.values()) == [text]


def test_exports_leave_lyrics_out(tmp_path):
    export = export_of(tmp_path, [("Liked Songs", "Paper Boats", "Ana Vey", VERSES["en"])])
    stream = io.StringIO()
    write_collection(stream, export.collection)
    assert "Paper Boats" in stream.getvalue()
    for shown in stream.getvalue(), repr(export):
        assert "lyrics" not in shown
        assert "rivers" not in shown
