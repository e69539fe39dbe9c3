"""What is worked out from a library's study once the inbox has had its turn."""

from collections.abc import Callable
from typing import Any, NamedTuple

from analysis.filing import GenreGuesses, predict_genres
from analysis.lyrics.pictures import Pictures, picture_playlists
from analysis.songwards import Songwards, train
from playlister.corpus.store import corpus_model, corpus_version
from playlister.library import lyrics, store
from playlister.library.models import Library, Playlist
from playlister.plans.discoveries import Discoveries, find_discoveries
from playlister.plans.models import Learning
from playlister.plans.results import Kept
from playlister.plans.study import Study

NEW_SONGS_PICTURED = 40

SONGWARDS = Kept("songwards", Songwards.from_bytes)
DISCOVERIES = Kept("discoveries", Discoveries.model_validate_json)
GENRES = Kept("genres", GenreGuesses.model_validate_json)
PICTURES = Kept("pictures", Pictures.model_validate_json)


class Extra(NamedTuple):
    kept: Kept[Any]
    make: Callable[[Library, Study], bytes]  # empty if there is nothing to show


def pictured(library: Library) -> list[Playlist]:
    wanted = Learning.objects.get(library=library).pictured
    return list(library.playlists.filter(pk__in=wanted).order_by("name", "pk"))


def pictures_stamp(library: Library, study_stamp: str) -> str:
    return f"{study_stamp} {[playlist.pk for playlist in pictured(library)]}"


def due(library: Library, study_stamp: str) -> list[tuple[Extra, str]]:
    """Those that are out of date, each with its new stamp, which begins with the study's."""
    with_corpus = f"{study_stamp} {corpus_version()}"
    stamps = {
        Extra(PICTURES, _pictures): pictures_stamp(library, study_stamp),
        Extra(SONGWARDS, _songwards): with_corpus,
        Extra(DISCOVERIES, _discoveries): with_corpus,
        Extra(GENRES, _genres): study_stamp,
    }
    return [(extra, stamp) for extra, stamp in stamps.items() if extra.kept.stamp(library) != stamp]


def _songwards(library: Library, study: Study) -> bytes:
    workspace = study.workspace
    return train(workspace.songs, workspace.vectors, study.titled, corpus_model()).to_bytes()


def _discoveries(library: Library, study: Study) -> bytes:
    return find_discoveries(library, study).model_dump_json().encode()


def _genres(library: Library, study: Study) -> bytes:
    guesses = predict_genres(study.workspace.songs, study.workspace.vectors)
    return guesses.model_dump_json().encode() if guesses else b""


def _pictures(library: Library, study: Study) -> bytes:
    if not (playlists := pictured(library)):
        return b""
    workspace = study.workspace
    read = lyrics.unpacked(lyrics.stored_readings(library, workspace.recording_of))
    by_row = workspace.inputs.by_row(read)
    rows = [workspace.recordings(songs) for songs in store.songs_by_playlist(playlists).values()]
    filed = {row for each in study.titled for row in each.rows}.union(*rows)
    newest = workspace.songs.liked_at.iloc[study.own_rows].sort_values(ascending=False).index
    new = [row for row in newest if by_row[row] and row not in filed][:NEW_SONGS_PICTURED]
    return picture_playlists(by_row, rows, new).model_dump_json().encode()
