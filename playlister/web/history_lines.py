"""The history's lines: each song that a save filed, and what has become of it."""

from collections.abc import Iterable
from dataclasses import dataclass

from playlister.library import store
from playlister.library.models import FILED, Library, Origin
from playlister.publishing.models import Action, Change, Outcome, Save
from playlister.sources.records import Track

Entry = tuple[Change, int]  # with one of its songs


@dataclass(frozen=True)
class Line:
    song_id: int
    track: Track
    playlist: str
    status: str
    undo_in: int | None  # the library's playlist, while the song can be taken back out of it


def entries_of(save: Save) -> list[Entry]:
    changes = sorted(save.changes.all(), key=lambda change: change.pk)
    moving = (change for change in changes if change.action in (Action.ADD, Action.TAKE_OUT))
    return [(change, song) for change in moving for song in change.songs]


def count_songs(entries: Iterable[Entry]) -> int:
    """A song that went to several playlists counts once."""
    return len({song for _, song in entries})


def lines_of(library: Library, entries: Iterable[Entry]) -> dict[tuple[int, int], Line]:
    entries = list(entries)
    songs = {song for _, song in entries}
    tracks = store.tracks_by_id(library, songs)
    filed = library.decisions.filter(verdict__in=FILED, song__in=songs)
    mirrors = filed.filter(playlist__origin__in=[Origin.SPOTIFY, Origin.MADE])
    standing = {
        (song, spotify_id): playlist
        for song, spotify_id, playlist in mirrors.values_list(
            "song", "playlist__external_id", "playlist"
        )
    }

    def line(change: Change, song: int) -> Line:
        mirror = standing.get((song, change.playlist.spotify_id))
        if song in change.written:
            kept = mirror or not change.approval.is_filing
            status = (
                "Taken out" if change.action == Action.TAKE_OUT else "" if kept else "Taken back"
            )
        elif change.outcome == Outcome.OPEN:
            status = "On its way" if mirror else "Taken back"
        else:
            status, mirror = "Was there already" if mirror else change.note or "Not added", None
        return Line(song, tracks[song], change.playlist.name, status, mirror)

    return {(change.pk, song): line(change, song) for change, song in entries}
