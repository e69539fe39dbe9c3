"""Wrong, damaged and oversized files."""

import gzip

import pytest

from playlister.sources.exports import limits

from .files import read, refusal, zipped

SONGS = "Title,Artist,Album\nTide,Ana,Shore\nMoss,Bo,Wood\n"


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("", "it is empty"),
        ("Title,Artist\n", "holds no songs"),
        ("date,amount\n2024-01-01,5\n", "no columns for title and artist"),
        ("id,name\n1,Ana\n", "titles but none of artists"),
        ("Artist,Plays\nAna,5\n", "artists but none of titles"),
        ('{"email": "ana@example.org"}', "no list of songs"),
        ("[" * 100_000, "no list of songs"),
        ('{"tracks": [{"track": "Ti', "cut off"),
        (f'{SONGS}"Fern, li', "cut off, or a quotation mark on line 4"),
        (f"{SONGS}Fern,C", "cut off"),
        (f"{SONGS}Fern, live,Cy,Wood\n", "more cells than the header"),
        (gzip.compress(SONGS.encode())[:-9], "cut off"),
        (zipped({"a.csv": SONGS})[:-30], "cut off"),
        (zipped({"photo.jpg": "x"}), "holds no CSV"),
        (zipped({"[Content_Types].xml": "<"}), "workbook is damaged"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "not a CSV"),
        (b"\xd0\xcf\x11\xe0" + bytes(99), "save it as xlsx"),
    ],
    ids=lambda value: "" if len(value) > 50 or isinstance(value, bytes) else None,
)
def test_the_message_names_the_file_and_the_cause(data: str | bytes, cause: str) -> None:
    message = refusal(data, "mine.dat")
    assert message.startswith("mine.dat: ")
    assert cause in message


def test_a_bad_file_in_a_zip_is_named_too() -> None:
    assert refusal(zipped({"a.csv": SONGS, "b.csv": ""}), "all.zip").startswith("b.csv in all.zip")


@pytest.mark.parametrize(
    ("limit", "value", "data", "cause"),
    [
        ("MAX_UPLOAD_BYTES", 10, SONGS.encode(), "larger than"),
        ("MAX_FILE_BYTES", 10, gzip.compress(SONGS.encode()), "it unpacks to"),
        ("MAX_UNPACKED_BYTES", 60, zipped({"a.csv": SONGS, "b.csv": SONGS}), "upload unpacks to"),
        ("MAX_ROWS", 3, zipped({"a.csv": SONGS, "b.csv": SONGS}), "more than 3 rows"),
    ],
    ids=["upload", "file", "unpacked", "rows"],
)
def test_each_limit_is_enforced(
    monkeypatch: pytest.MonkeyPatch, limit: str, value: int, data: bytes, cause: str
) -> None:
    monkeypatch.setattr(limits, limit, value)
    assert cause in refusal(data)


def test_an_endless_row_is_refused() -> None:
    assert "cells" in refusal(SONGS + "," * limits.MAX_CELLS)


def test_a_file_at_the_row_limit_is_read(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr(limits, "MAX_ROWS", 2)
    assert read(SONGS).counts()["songs"] == 2
