"""Adds playlists to the corpus, and deletes it."""

from collections import Counter
from collections.abc import Iterable
from itertools import islice

from django.db import transaction

from playlister.corpus.models import Appearance, Playlist, Training, artist_number
from playlister.corpus.playlists import CorpusPlaylist, pack_songs

# SQLite has one write lock, which a running server must get between batches.
BATCH = 250


def add_playlists(playlists: Iterable[CorpusPlaylist]) -> Counter[str]:
    """Counts those that are "new", and those "known" already."""
    counts: Counter[str] = Counter()
    remaining = iter(playlists)
    while batch := list(islice(remaining, BATCH)):
        new = _add_batch({playlist.key: playlist for playlist in batch})
        counts.update(new=new, known=len(batch) - new)
    return counts


@transaction.atomic
def _add_batch(playlists: dict[str, CorpusPlaylist]) -> int:
    known = set(Playlist.objects.filter(key__in=playlists).values_list("key", flat=True))
    rows = Playlist.objects.bulk_create(
        Playlist(key=key, title=title, size=len(songs), songs=pack_songs(songs))
        for key, (title, songs) in playlists.items()
        if key not in known
    )
    Appearance.objects.bulk_create(
        Appearance(artist=artist, playlist_id=row.pk)
        for row in rows
        for artist in _artists(playlists[row.key])
    )
    return len(rows)


def _artists(playlist: CorpusPlaylist) -> set[int]:
    return {artist_number(name) for song in playlist.songs for name in song.artists}


@transaction.atomic
def clear_corpus() -> int:
    """The number of playlists deleted."""
    Training.objects.all().delete()
    Appearance.objects.all().delete()
    return Playlist.objects.all().delete()[0]
