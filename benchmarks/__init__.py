"""Measurements of the product's own code, run as `python -m benchmarks.NAME`."""

from argparse import ArgumentParser
from collections.abc import Iterator, Sequence
from pathlib import Path

from playlister.cli.files import read_files
from playlister.library.demo import demo_collection
from playlister.library.lookups import Facts
from playlister.library.recordings import Held
from playlister.plans.workspace import Inputs
from playlister.sources.records import Collection, Entry


def file_parser(description: str | None) -> ArgumentParser:
    parser = ArgumentParser(description=description)
    parser.add_argument(
        "files", nargs="*", type=Path, metavar="FILE", help="one library each (default: the demo)"
    )
    return parser


def libraries(files: Sequence[Path]) -> Iterator[tuple[str, Collection]]:
    if not files:
        yield "demo", demo_collection()
    for file in files:
        yield file.name, read_files([file]).collection


def all_songs(library: Collection) -> list[Entry]:
    return library.likes + [entry for playlist in library.playlists for entry in playlist.entries]


def inputs_of(library: Collection, entries: Sequence[Entry]) -> Inputs:
    """These songs and the library's playlists, with nothing looked up."""
    songs: dict[str, Held] = {}
    for entry in entries:
        songs.setdefault(entry.track.key, Held(len(songs), entry.track, entry.added_at))
    company = [
        [songs[entry.track.key].id for entry in playlist.entries if entry.track.key in songs]
        for playlist in library.playlists
    ]
    return Inputs.gather(songs.values(), Facts(), company)
