"""From the click to the plan and to Spotify, on the stand-in with its latencies and rate limits."""

import argparse
import re
import tempfile
import time
from pathlib import Path

import requests

from benchmarks.visitor import playlister, timed
from tests.standin import World
from tests.standin.traffic import Tally
from tests.support.isolation import sealed
from tests.support.libraries import demo_file
from tests.support.processes import ROOT, serving


def report_calls(world: World) -> None:
    tally, world.traffic.tally = world.traffic.tally, Tally()
    for call, count in sorted(tally.calls.items()):
        print(f"  {count:4} {call}")
    broken = tally.rate_limit_violations + tally.calls_while_blocked
    print(f"  {broken.total():4} calls over a rate limit")


def time_a_later_start(folder: Path) -> None:
    for label in ("First start, with migrations", "Later start"):
        started = time.perf_counter()
        with serving(sealed(folder), command=[str(ROOT / "run")]) as server:
            requests.Session().get(server.owner_link()).raise_for_status()
            print(f"{label}, to the first page: {time.perf_counter() - started:.2f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", nargs="?", type=Path, help="Playlister's CSV; default: the demo")
    file, world = parser.parse_args().file, World(paced=True)
    with tempfile.TemporaryDirectory() as folder:
        user = world.load_user("alice", file or demo_file(Path(folder, "demo.csv")))
        time_a_later_start(Path(folder, "data"))
    print(f"{len(user.likes):,} likes, {len(user.follows)} playlists")

    with playlister(world) as (visitor, _):
        visitor.sign_in("alice")
        world.traffic.tally = Tally()
        with timed("Click to full plan"):
            with timed("Click to provisional plan"):
                url = visitor.post("/organize/").url
                visitor.wait_for(url, "Provisional")
            visitor.wait_for(url, "Save to Spotify")
        report_calls(world)

        with timed("Second run"):
            visitor.organize()
        report_calls(world)

        page = visitor.get(url).text
        version = re.findall(r'name="version" value="(\d+)"', page)[0]
        keys = re.findall(r'name="playlists" value="(\d+)"', page)
        with timed(f"Saving {len(keys)} playlists"):
            saving = visitor.post(url + "save/", version=version, playlists=keys, name_prefix="P")
            visitor.wait_for(saving.url, "Saved to Spotify")
        report_calls(world)


if __name__ == "__main__":
    main()
