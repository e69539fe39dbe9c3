"""`playlister corpus`: the titled playlists that everyone's Songwards learns from."""

import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import DatabaseError
from django.db.models import Count, Sum

from playlister.cli.database import prepare_database
from playlister.cli.files import say
from playlister.corpus.changing import add_playlists, clear_corpus
from playlister.corpus.models import Playlist, Training
from playlister.corpus.reading import read_corpus_file
from playlister.corpus.store import corpus_model, is_trained
from playlister.corpus.training import retrain
from playlister.sources.exports import ExportError

NOT_TRAINED = (
    "Songwards has not learnt from this corpus. It needs gensim (Python 3.13 or older), and at "
    "least two words that are each in three titles. If `corpus add` was stopped, run it again."
)


def add(options: Namespace) -> None:
    try:
        # Read twice, so that a bad file changes nothing although no transaction is long.
        for path in options.files:
            say(f"Checking {path.name}: {sum(1 for _ in read_corpus_file(path)):,} playlists")
        with _database():
            for path in options.files:
                counts = add_playlists(read_corpus_file(path))
                say(f"Stored {path.name}: {counts['new']:,} new, {counts['known']:,} known already")
            if not is_trained():
                say("Training Songwards")
                retrain()
            _report()
    except ExportError as problem:
        sys.exit(str(problem))


def show(options: Namespace) -> None:
    with _database():
        _report()


def clear(options: Namespace) -> None:
    with _database():
        print(f"Playlists deleted: {clear_corpus():,}")


@contextmanager
def _database() -> Iterator[None]:
    prepare_database()
    try:
        yield
    except DatabaseError as problem:
        sys.exit(f"Cannot use the database: {problem}")


def _report() -> None:
    totals = Playlist.objects.aggregate(playlists=Count("*"), rows=Sum("size"))
    if not totals["playlists"]:
        print("There is no corpus. Add one with: playlister corpus add FILE…")
        return
    print(f"Playlists: {totals['playlists']:,}")
    print(f"Songs in them, with repeats: {totals['rows']:,}")
    if model := corpus_model():
        print(f"Playlists learnt from: {Training.objects.values_list('playlists', flat=True)[0]:,}")
        print(f"Words learnt: {len(model.vocabulary.words):,}")
    if not is_trained():
        say(NOT_TRAINED)
