"""`playlister assign`: the best homes for each like that is in none of the files' playlists."""

import sys
from argparse import Namespace
from collections.abc import Iterator

from analysis.filing import Filing
from playlister.cli.files import say, writing
from playlister.cli.loading import FileLibrary
from playlister.plans.layout import PlanError
from playlister.plans.learning import HOMES, Home, advise, learn_by
from playlister.sources.exports import track_cells, write_table
from playlister.sources.records import Listing, fold

COLUMNS = ("track_id", "playlist", "rank", "confidence", "action")
FURTHER = ("title", "artists", "playlist_id", "note")
ALREADY_THERE = "Another copy of this recording is in a playlist"
NO_LYRICS = "This method reads lyrics, and the song has none"
NOWHERE = "No playlist can be suggested"


def assign(options: Namespace) -> None:
    library = FileLibrary(options)
    playlists = _taking_part(library.playlists, options.skip or [])
    if not library.likes:
        sys.exit("There are no liked songs to file: the files hold only playlists.")
    workspace = library.workspace(library.everything)
    members = [library.songs_of(playlist) for playlist in playlists]
    rows = [workspace.recordings(songs) for songs in members]
    try:
        filing = learn_by(options.method or "", workspace, rows, library.lyrics)
    except PlanError as problem:
        sys.exit(str(problem))
    filed = {song for songs in members for song in songs}
    unfiled = list(dict.fromkeys(song.id for song in library.likes if song.id not in filed))
    reasons = {song: why for why, songs in workspace.inputs.set_aside.items() for song in songs}

    def lines(song: int) -> Iterator[tuple[object, ...]]:
        track_id, *names = track_cells(library.tracks[song])
        row = workspace.recording_of.get(song)
        homes, action, note = _homes(filing, row) if row is not None else ([], "", reasons[song])
        if options.method and not note and not workspace.vectors.known["lyrics"][row]:
            homes, note = [], NO_LYRICS
        for rank, (index, confidence) in enumerate(homes, start=1):
            home = playlists[index]
            yield track_id, home.name, rank, confidence, action, *names, home.playlist_id, note
        if not homes:
            yield track_id, "", 1, 0, "leave", *names, "", note or NOWHERE

    with writing(options.out) as stream:
        write_table(stream, COLUMNS + FURTHER, [line for song in unfiled for line in lines(song)])
    say(f"Likes in no playlist, written to {options.out}: {len(unfiled):,}")


def _taking_part(playlists: list[Listing], skipped: list[str]) -> list[Listing]:
    names = {fold(playlist.name) for playlist in playlists}
    if unknown := [name for name in skipped if fold(name) not in names]:
        sys.exit(f"The files hold no playlist called “{unknown[0]}” to skip.")
    skip = set(map(fold, skipped))
    kept = [playlist for playlist in playlists if fold(playlist.name) not in skip]
    if not any(playlist.entries for playlist in kept):
        sys.exit("There is no playlist with songs to file into. `organize` makes new playlists.")
    return kept


def _homes(filing: Filing, row: int) -> tuple[list[Home], str, str]:
    (advice,) = advise(filing, [row])
    if there := [Home(int(index), 1) for index in filing.members[row].nonzero()[0]]:
        return (there + advice.homes)[:HOMES], "leave", ALREADY_THERE
    return advice.homes, advice.action, ""
