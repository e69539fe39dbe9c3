"""Builders of invented export files."""

import io
import json
import zipfile
from collections.abc import Iterable

import pytest

from playlister.sources.exports import Export, ExportError, read_exports, write_collection
from playlister.sources.records import Collection, Entry, Track

A, B, C = "A" * 22, "B" * 22, "C" * 22


def read_files(files: dict[str, str | bytes]) -> Export:
    streams = [
        (name, io.BytesIO(data.encode() if isinstance(data, str) else data))
        for name, data in files.items()
    ]
    return read_exports(streams)


def read(data: str | bytes, name: str = "songs.csv") -> Export:
    return read_files({name: data})


def songs(data: str | bytes, name: str = "songs.csv") -> list[Track]:
    return [entry.track for entry in read(data, name).collection.likes]


def with_column(header: str, *cells: str) -> list[Entry]:
    """The likes of a file that has these cells under this header."""
    rows = "".join(f'Song {number},Ana,"{cell}"\n' for number, cell in enumerate(cells))
    return read(f"Title,Artist,{header}\n{rows}").collection.likes


def refusal(data: str | bytes, name: str = "songs.csv") -> str:
    with pytest.raises(ExportError) as raised:
        read(data, name)
    return str(raised.value)


def titles(entries: Iterable[Entry]) -> list[str]:
    return [entry.track.title for entry in entries]


def zipped(members: dict[str, str | bytes]) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return packed.getvalue()


def backup(collection: Collection) -> str:
    stream = io.StringIO(newline="")
    write_collection(stream, collection)
    return stream.getvalue()


def your_library(*tracks: dict[str, str]) -> str:
    return json.dumps({"tracks": tracks, "albums": [], "shows": []})
