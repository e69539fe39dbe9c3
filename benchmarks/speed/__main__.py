"""Times every feature through each interface, with peak memory and query counts."""

import argparse
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path
from random import Random

from benchmarks.speed import tour
from benchmarks.speed.browser import time_the_map
from benchmarks.speed.meter import Server, command
from benchmarks.visitor import playlister
from playlister.cli.files import read_files
from playlister.library.demo import demo_collection
from playlister.sources.records import Collection, Listing
from tests.standin import World
from tests.support.isolation import sealed
from tests.support.libraries import with_ids, write_library

COUNTING = (sys.executable, "-m", "benchmarks.speed.counting")
PLAYLISTS_A_STYLE = 5
FILED = 0.7
STARTING_SECONDS = 5


def invented(size: int) -> Collection:
    """The demo's twelve styles, in 60 playlists."""
    likes, random, lists = with_ids(demo_collection(size)).likes, Random(1), defaultdict(list)
    for entry in likes:
        if entry.track.genres and random.random() < FILED:
            part = Random(entry.track.artists[0]).randrange(PLAYLISTS_A_STYLE)
            lists[f"{entry.track.genres[0]} {part + 1}"].append(entry)
    return Collection(likes, [Listing(name, entries) for name, entries in lists.items()])


def time_the_commands(file: Path, folder: Path) -> None:
    env, quietly = sealed(folder / "commands"), (file, "--no-lookup", "--out", folder / "out.csv")
    command("--help", env, "--help")
    command("inspect", env, "inspect", file)
    command("organize", env, "organize", *quietly)
    command("assign", env, "assign", *quietly)
    command("generate", env, "generate", *quietly, "--words", tour.QUERIES[0])
    command("corpus add", env, "corpus", "add", file)


def time_the_app(file: Path, folder: Path) -> None:
    (world := World()).load_user("alice", file)
    with playlister(world, folder / "data", COUNTING) as (visitor, pid):
        server = Server(pid, folder / "data")
        time.sleep(STARTING_SECONDS)
        print(f"All processes, before the first job: {sum(server.megabytes())} MB")
        url = tour.organize(visitor, server, file)
        tour.shape_the_plan(visitor, server, url)
        time_the_map(visitor, url)
        tour.learn(visitor, server)
        tour.create(visitor, server)
        tour.save(visitor, server, url)
        tour.file_songs(visitor, server)
        backup = folder / "backup.zip"
        command("backup", sealed(folder / "data"), "backup", "--out", backup)
        command("restore", sealed(folder / "restored"), "restore", backup)
        with server.job("delete my data"):
            visitor.post("/privacy/delete/", sure="on")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, metavar="FILE", help="with Spotify ids")
    parser.add_argument("--songs", nargs="+", type=int, default=[500, 5000, 10_000, 50_000])
    parser.add_argument("--only", choices=["app", "commands"])
    options = parser.parse_args()
    for source in options.files or options.songs:
        library = invented(source) if isinstance(source, int) else read_files([source]).collection
        print(f"\n{len(library.likes):,} likes, {len(library.playlists)} playlists", flush=True)
        with tempfile.TemporaryDirectory() as name:
            file = write_library(Path(name, "library.csv"), library)
            if options.only != "commands":
                time_the_app(file, Path(name))
            if options.only != "app":
                time_the_commands(file, Path(name))


if __name__ == "__main__":
    main()
