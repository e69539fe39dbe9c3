"""Reads the playlists of a corpus file, of either format."""

import codecs
import gzip
import io
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from playlister.corpus.playlists import CorpusPlaylist, CorpusSong
from playlister.corpus.slices import read_slice
from playlister.sources.exports import read_exports
from playlister.sources.exports.errors import Unreadable, blaming
from playlister.sources.exports.unpacking import GZIP
from playlister.sources.records import Kind

NO_PLAYLISTS = "it holds no playlist with a title and songs"


def read_corpus_file(path: Path) -> Iterator[CorpusPlaylist]:
    """Those with a title and songs, each song once. A bad file raises ExportError."""
    found = False
    with blaming(path.name):
        for title, songs in _playlists(path):
            distinct = {song.key: song for song in songs if song.track_id or song.title}
            if title.strip() and distinct:
                found = True
                yield CorpusPlaylist(title.strip(), list(distinct.values()))
        if not found:
            raise Unreadable(NO_PLAYLISTS)


def _playlists(path: Path) -> Iterator[CorpusPlaylist]:
    try:
        with path.open("rb") as file:
            plain = gzip.GzipFile(fileobj=file) if file.peek().startswith(GZIP) else file
            yield from read_slice(plain) if _opens_json(plain) else _read_export(path.name, file)
    except (gzip.BadGzipFile, zlib.error, EOFError) as problem:
        raise Unreadable("it is cut off or damaged") from problem
    except OSError as problem:
        raise Unreadable(f"it cannot be read ({problem.strerror or problem})") from problem


def _opens_json(stream: io.BufferedIOBase) -> bool:
    """Leaves the stream after its byte order mark, which ijson would refuse."""
    start = stream.read(1000)
    text = start.removeprefix(codecs.BOM_UTF8)
    stream.seek(len(start) - len(text))
    return text.lstrip().startswith(b"{")


def _read_export(name: str, file: BinaryIO) -> Iterator[CorpusPlaylist]:
    """The likes are left out: they have no title to learn from."""
    for listing in read_exports([(name, file)]).collection.playlists:
        tracks = (entry.track for entry in listing.entries if entry.track.kind is Kind.TRACK)
        yield CorpusPlaylist(listing.name, list(map(CorpusSong.of, tracks)))
