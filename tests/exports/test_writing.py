"""Playlister's CSV."""

import io

from playlister.sources.exports import TRACK_COLUMNS, track_cells, write_table
from playlister.sources.records import Collection, Entry, Listing, Track

from .files import A, B, backup, read, songs


def test_formulas_are_written_as_text_and_numbers_as_numbers() -> None:
    stream = io.StringIO(newline="")
    write_table(stream, ["a", "b"], [["=1+1", -7.5], ["'Til", None], ["'@home", True]])
    assert stream.getvalue() == "\ufeffa,b\r\n'=1+1,-7.5\r\n'Til,\r\n''@home,true\r\n"


def test_a_table_of_track_cells_reads_back() -> None:
    track = Track(A, "-ish", ("+Ana", "Bo; Cy"))
    stream = io.StringIO(newline="")
    write_table(stream, ["playlist", *TRACK_COLUMNS], [["Road", *track_cells(track)]])
    assert read(stream.getvalue()).collection.playlists == [Listing("Road", [Entry(track)])]


def test_a_playlist_named_liked_songs_stays_a_playlist() -> None:
    collection = Collection([], [Listing("Liked Songs", [Entry(Track(A))]), Listing("Total", [])])
    assert read(backup(collection)).collection == collection


def test_any_script_is_written_with_a_byte_order_mark_and_read_with_or_without() -> None:
    tracks = [Track(A, "いつもの道", ("大貫",)), Track(B, "Déjà", ("Zoë",))]
    text = backup(Collection(list(map(Entry, tracks)), []))
    assert text.startswith("\ufeff")
    assert songs(text) == songs(text[1:]) == tracks
