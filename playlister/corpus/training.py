"""Fits the shared model on the stored corpus."""

from django.db import transaction

from analysis.songwards import train_corpus
from playlister.corpus.models import Playlist, Training
from playlister.corpus.playlists import as_table
from playlister.corpus.store import contents, load_playlists

# Bounds the time and memory of training, and the size of the model that each worker loads.
MOST_ROWS = 1_000_000


def retrain() -> None:
    learnt, ids = contents(), _sample()
    model = train_corpus(*as_table(load_playlists(ids)))
    data = model.to_bytes() if model else None
    with transaction.atomic():
        if data and contents() == learnt:  # else another command has changed it meanwhile
            Training.objects.all().delete()
            Training.objects.create(contents=learnt, playlists=len(ids), model=data)


def _sample() -> list[int]:
    """Keys are hashes, so their order is a shuffle that ignores the order of the files."""
    ids, rows = [], 0
    for pk, size in Playlist.objects.order_by("key").values_list("pk", "size").iterator():
        if rows >= MOST_ROWS:
            break
        ids.append(pk)
        rows += size
    return ids
