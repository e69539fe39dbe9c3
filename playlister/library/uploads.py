"""Imports uploaded files, and keeps the account of what was found."""

from collections.abc import Sequence
from datetime import datetime
from typing import BinaryIO

from django.db import transaction
from django.db.models import QuerySet

from playlister.library import limits, store
from playlister.library.importing import import_collection
from playlister.library.lyrics import keep_texts
from playlister.library.models import Library, Membership, Origin, Upload
from playlister.sources.exports import read_exports
from playlister.sources.records import Collection, Entry, Listing


def _file_likes(library: Library) -> QuerySet[Membership]:
    return store.members(library, None).filter(playlist__origin=Origin.FILE)


def import_files(library: Library, files: Sequence[tuple[str, BinaryIO]]) -> Upload:
    limits.count_upload(library)
    export = read_exports(files)
    limits.check_size((counts := export.counts())["songs"])
    with transaction.atomic():
        songs_before = library.songs.count()
        liked = set(_file_likes(library).values_list("song", flat=True))
        ids = import_collection(library, export.collection, export.plays)
        keep_texts(library, {ids[key]: text for key, text in export.lyrics.items() if key in ids})
        lone = [
            (ids[entry.track.key], entry.added_at and entry.added_at.isoformat())
            for entry in (export.collection.likes if export.lone_list else ())
        ]
        confirmed = {ids[entry.track.key] for entry in export.collection.likes}
        _confirm_likes(library, confirmed, but_for=export.lone_list)
        limits.check_size(songs := library.songs.count())
        new = min(songs - songs_before, counts["songs"])
        return library.uploads.create(
            names=[name for name, _ in files],
            counts=counts | {"new": new, "with_plays": len(export.plays)},
            skipped=export.skipped.most_common(),
            lone_list=export.lone_list,
            lone_entries=lone,
            new_likes=[song for song, _ in lone if song not in liked],
        )


def _confirm_likes(library: Library, songs: set[int], but_for: str) -> None:
    """These stay liked even if another, earlier list turns out to be a playlist."""
    for upload in library.uploads.exclude(lone_list__in=["", but_for]):
        upload.new_likes = [song for song in upload.new_likes if song not in songs]
        upload.save(update_fields=["new_likes"])


@transaction.atomic
def take_as_playlist(upload: Upload) -> None:
    """The lone list was a playlist after all. Songs that were liked before it came stay liked."""
    if not upload.lone_list:
        return
    library = upload.library
    _file_likes(library).filter(song__in=upload.new_likes).delete()
    tracks = store.tracks_of(library.songs.all())
    entries = [
        Entry(tracks[song], at and datetime.fromisoformat(at)) for song, at in upload.lone_entries
    ]
    import_collection(library, Collection([], [Listing(upload.lone_list, entries)]))
    upload.counts |= {"liked": 0, "playlists": upload.counts["playlists"] + 1}
    upload.lone_list, upload.lone_entries, upload.new_likes = "", [], []
    upload.save()


@transaction.atomic
def forget(library: Library) -> None:
    """The songs stay, since plans and the journal refer to them."""
    library.playlists.filter(origin=Origin.FILE).delete()
    library.uploads.all().delete()
