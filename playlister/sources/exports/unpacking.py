"""Opens an uploaded file, plain, gzipped or zipped, and reads the tables in it."""

import gzip
import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import BinaryIO

import chardet

from .delimited import read_delimited
from .errors import Unreadable, blaming
from .json_tables import read_json
from .limits import MAX_FILE_BYTES, MAX_ZIP_MEMBERS, Budget
from .tables import Table
from .workbooks import read_workbook

GZIP, OLD_EXCEL = b"\x1f\x8b", b"\xd0\xcf\x11\xe0"
ZIP_STARTS = (b"PK\x03\x04", b"PK\x05\x06")
# A CSV is mostly ASCII, which is too little evidence to choose among more code pages than these.
ENCODINGS = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"),
    *("cp1252", "cp1251", "cp932", "cp949", "gb18030"),
)
DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError, NotImplementedError)
CODE_FENCE = re.compile(r"\s*```\w*([\r\n].*)```\s*", re.DOTALL)  # as copied from a chat
JSON_START = re.compile(r'\s*(\{|\[\s*([\[\]{"\d]|$))')
# Spotify's zip also holds payment and identity files, which are never opened.
SPOTIFY_MUSIC = re.compile(
    r"(YourLibrary|Playlist\d|StreamingHistory(_music_)?\d|Streaming_History_Audio|endsong)"
    r"[^/]*\.json$",
    re.IGNORECASE,
)
SPOTIFY_FOLDER = re.compile(r"(^|/)(MyData|Spotify (Account|Extended|Technical)[^/]*)/")
HIDDEN = re.compile(r"(^|/)(\.[^/]|~\$|__MACOSX/)")


def read_tables(name: str, stream: BinaryIO, budget: Budget) -> Iterator[tuple[str, Table]]:
    """Each table in the file, with the name of the zip member that holds it, if any."""
    with blaming(name), _reporting_damage():
        budget.uploaded.spend(stream.seek(0, io.SEEK_END))
        stream.seek(0)
        data = stream.read()
        if not data.startswith(ZIP_STARTS) or _is_workbook(data):
            yield from (("", table) for table in _tables(name, data, budget))
            return
        archive = _open_zip(data)
        for member in _music_files(archive, budget):
            with blaming(name, member.filename), archive.open(member) as packed:
                tables = _tables(member.filename, packed.read(member.file_size), budget)
            yield from ((member.filename, table) for table in tables)


def _tables(name: str, data: bytes, budget: Budget) -> list[Table]:
    if data.startswith(GZIP):
        data = _gunzip(data, budget)
    if not data:
        raise Unreadable("it is empty")
    if data.startswith(OLD_EXCEL):
        raise Unreadable("it is an old or password-protected Office file; save it as xlsx or CSV")
    if data.startswith(ZIP_STARTS):
        budget.unpack(sum(part.file_size for part in _open_zip(data).filelist))
        return read_workbook(data, budget)
    found = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=ENCODINGS)
    if not found["encoding"]:
        raise Unreadable("it is not a CSV, JSON, xlsx or zip file")
    text = data.decode(found["encoding"])
    if fenced := CODE_FENCE.fullmatch(text):
        text = fenced[1]
    if name.lower().endswith(".json") or JSON_START.match(text):
        return read_json(text, budget)
    return [read_delimited(text, budget)]


def _gunzip(data: bytes, budget: Budget) -> bytes:
    with gzip.open(io.BytesIO(data)) as packed:
        budget.unpack(packed.seek(MAX_FILE_BYTES + 1))  # measures it without keeping it
        packed.seek(0)
        return packed.read()


def _open_zip(data: bytes) -> zipfile.ZipFile:
    archive = zipfile.ZipFile(io.BytesIO(data))
    for member in archive.filelist:
        if member.flag_bits & 1:
            raise Unreadable("the zip is protected by a password; unpack it first")
        # zipfile cannot unpack the other methods in bounded memory.
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise Unreadable("the zip is packed in an unusual way; unpack it first")
    return archive


def _is_workbook(data: bytes) -> bool:
    return "[Content_Types].xml" in _open_zip(data).namelist()


def _music_files(archive: zipfile.ZipFile, budget: Budget) -> list[zipfile.ZipInfo]:
    members = [member for member in archive.infolist() if _is_music(member.filename)]
    if not members:
        raise Unreadable("the zip holds no CSV or xlsx file, and none of Spotify's music files")
    if len(members) > MAX_ZIP_MEMBERS:
        raise Unreadable(f"the zip holds more than {MAX_ZIP_MEMBERS:,} files")
    for member in members:
        budget.unpack(member.file_size)
    return members


def _is_music(path: str) -> bool:
    is_table = path.lower().endswith((".csv", ".tsv", ".csv.gz", ".xlsx"))
    wanted = SPOTIFY_MUSIC.search(path) or (is_table and not SPOTIFY_FOLDER.search(path))
    return bool(wanted) and not HIDDEN.search(path)


@contextmanager
def _reporting_damage() -> Iterator[None]:
    try:
        yield
    except DAMAGE as error:
        raise Unreadable("it is cut off or damaged; download it again") from error
