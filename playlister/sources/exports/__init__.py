"""Reads the files that people export their music to, and writes Playlister's own CSV.

A file becomes documents (unpacking), a document tables (delimited, workbooks, json_tables), a
table lists of songs (songs, lists), and the lists of all files one collection (merging, reading).
"""

from .errors import ExportError
from .limits import MAX_UPLOAD_BYTES
from .plays import Plays
from .reading import Export, read_exports
from .writing import TRACK_COLUMNS, track_cells, write_collection, write_table

__all__ = [
    "MAX_UPLOAD_BYTES",
    "TRACK_COLUMNS",
    "Export",
    "ExportError",
    "Plays",
    "read_exports",
    "track_cells",
    "write_collection",
    "write_table",
]
