"""`playlister generate`: playlists from seed songs or words, out of the files' songs."""

import sys
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path

from django.db import DatabaseError, connection
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from analysis.finding import Finder, Request, Titled
from analysis.songwards import CorpusModel, train
from playlister.cli.files import check_out, say, writing
from playlister.cli.loading import FileLibrary
from playlister.cli.storage import schema
from playlister.corpus.models import Training
from playlister.corpus.store import corpus_model
from playlister.plans.queries import search
from playlister.plans.workspace import Workspace
from playlister.sources.exports import TRACK_COLUMNS, track_cells, write_table
from playlister.sources.records import SPOTIFY_ID, fold


class Wish(BaseModel):
    model_config = ConfigDict(extra="forbid")

    name: str = ""
    size: int = Field(default=Request().size, ge=1)
    seeds: list[str] = []
    words: str = ""


def generate(options: Namespace) -> None:
    wishes = _wishes(options)
    library = FileLibrary(options)
    workspace = library.workspace(library.everything)
    titled = [Titled(p.name, workspace.recordings(library.songs_of(p))) for p in library.playlists]
    songwards = None
    if options.method == "songwards" or any(wish.words.strip() for wish in wishes):
        songwards = train(workspace.songs, workspace.vectors, titled, _corpus())
    finder = Finder(workspace.songs, workspace.vectors, titled, library.embed, songwards)
    by_track_id = {track.track_id: song for song, track in enumerate(library.tracks)}

    def lines(wish: Wish) -> Iterator[tuple[str, ...]]:
        seeds = [_seed(text, by_track_id, workspace) for text in wish.seeds]
        seed_at = {workspace.recording_of[song]: song for song in seeds}
        request = Request(
            seeds=list(seed_at), words=wish.words, size=wish.size, method=options.method or ""
        )
        name = wish.name or wish.words.strip() or f"Like {library.tracks[seeds[0]].title}"
        try:
            found = finder.find(request)
        except ValueError as problem:
            sys.exit(f"{name}: {problem}")
        if not found.good_match:
            others = f" Try: {'; '.join(found.suggestions)}." if found.suggestions else ""
            say(f"Warning: no good match for “{wish.words}”, so these are a guess.{others}")
        if len(found.rows) != wish.size:
            say(f"Warning: “{name}” has {len(found.rows):,} songs, not {wish.size:,}.")
        for row, song in zip(found.rows, workspace.ids(found.rows), strict=True):
            yield name, *track_cells(library.tracks[seed_at.get(row, song)])

    rows = [line for wish in wishes for line in lines(wish)]
    with writing(options.out) as stream:
        write_table(stream, ("playlist", *TRACK_COLUMNS), rows)
    say(f"Playlists written to {options.out}: {len(wishes):,}")


def _corpus() -> CorpusModel | None:
    """Makes and upgrades no database."""
    if schema.is_missing():
        return None
    try:
        if Training._meta.db_table in connection.introspection.table_names():
            return corpus_model()
    except DatabaseError as problem:
        say(f"Warning: going without a corpus, since the database cannot be read: {problem}")
    return None


def _wishes(options: Namespace) -> list[Wish]:
    given = {"seeds": options.seed, "words": options.words, "size": options.size}
    given = {name: value for name, value in given.items() if value}
    if options.batch and given:
        sys.exit("--batch cannot be used with --seed, --words or --size: its lines say those.")
    if options.batch:
        check_out(options.out, [options.batch])
        return list(_batch(options.batch))
    if not (options.seed or (options.words or "").strip()):
        sys.exit("Say what to make, with --seed, --words or --batch.")
    return [Wish.model_validate(given)]


def _batch(path: Path) -> Iterator[Wish]:
    try:
        lines = path.read_text("utf-8-sig").split("\n")
    except (OSError, UnicodeError) as problem:
        sys.exit(f"Cannot read {path}: {getattr(problem, 'strerror', 'it is not UTF-8 text')}.")
    for number, line in enumerate(lines, start=1):
        if not line.strip():
            continue
        try:
            wish = Wish.model_validate_json(line)
        except ValidationError as problem:
            error = problem.errors()[0]
            sys.exit(": ".join(map(str, [f"{path}, line {number}", *error["loc"], error["msg"]])))
        if not (wish.seeds or wish.words.strip()):
            sys.exit(f"{path}, line {number}: it needs seeds or words.")
        yield wish


def _seed(text: str, by_track_id: dict[str, int], workspace: Workspace) -> int:
    for track_id in (text, *SPOTIFY_ID.findall(text)):
        if track_id and (song := by_track_id.get(track_id, -1)) in workspace.recording_of:
            return song
    songs = workspace.songs.iloc[workspace.rows(search(workspace, text.replace(" - ", " ")))]
    names = {
        song: (title, ", ".join(artists))
        for song, title, artists in zip(songs["id"], songs.title, songs.artists, strict=True)
    }
    # "Cedar" means the song of that title, not "Cedar River" or the others on its album.
    titled = [song for song, (title, _) in names.items() if title and fold(title) in fold(text)]
    longest = max((len(names[song][0]) for song in titled), default=0)
    match [song for song in titled if len(names[song][0]) == longest] or list(names):
        case []:
            sys.exit(f"The files hold no song “{text}”. Give a track id, or its artist and title.")
        case [song]:
            return int(song)
        case several:
            some = "; ".join("{1} - {0}".format(*names[song]) for song in several[:3])
            sys.exit(f"“{text}” could be {len(several):,} songs, such as {some}. Give a track id.")
