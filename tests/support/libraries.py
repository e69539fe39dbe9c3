"""Invented libraries for the stand-in to serve."""

import csv
from dataclasses import replace

from playlister.library.demo import demo_collection
from playlister.sources.exports import write_collection
from playlister.sources.records import Collection, Entry, Listing
from tests.standin import stable


def with_ids(collection):
    def entries(originals):
        return [
            Entry(replace(e.track, track_id=stable.spotify_id(e.track.key)), e.added_at)
            for e in originals
        ]

    playlists = [Listing(each.name, entries(each.entries)) for each in collection.playlists]
    return Collection(entries(collection.likes), [each for each in playlists if each.entries])


def write_library(path, collection):
    with path.open("w", encoding="utf-8", newline="") as stream:
        write_collection(stream, collection)
    return path


def demo_file(path, size=800):
    return write_library(path, with_ids(demo_collection(size)))


def read_rows(path):
    with path.open(encoding="utf-8-sig", newline="") as stream:
        return list(csv.DictReader(stream))
