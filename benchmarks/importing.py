"""From upload to stored library, for a CSV file and for one with ten times its rows."""

import argparse
import csv
import re
import tempfile
import time
from pathlib import Path

from benchmarks.visitor import playlister
from playlister.sources.records import SPOTIFY_ID
from tests.standin import World, stable
from tests.support.libraries import demo_file


def tenfold(source: Path, target: Path) -> Path:
    """Each copy of a row is another song: it gets new ids."""
    with source.open(encoding="utf-8-sig", newline="") as stream:
        header, *rows = csv.reader(stream)
    with target.open("w", encoding="utf-8", newline="") as stream:
        writer = csv.writer(stream)
        writer.writerow(header)
        for copy in range(10):
            for row in rows:
                new_id = lambda found, copy=copy: stable.spotify_id(found[0], copy)  # noqa: E731
                writer.writerow(SPOTIFY_ID.sub(new_id, cell) for cell in row)
    return target


def peak_megabytes(pid: int) -> float:
    return int(re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[0]) / 1000


def measure(file: Path) -> None:
    with playlister(World()) as (visitor, pid):
        time.sleep(4)  # the worker and the scheduler are still starting
        idle, started = peak_megabytes(pid), time.perf_counter()
        found = re.findall("<h1>(.*)</h1>", visitor.upload(file).text)[0]
        seconds, peak = time.perf_counter() - started, peak_megabytes(pid)
    print(f"{found} in {seconds:.2f} s; peak memory {peak:.0f} MB, {peak - idle:.0f} MB above idle")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", nargs="?", type=Path, help="with Spotify ids; default: the demo")
    with tempfile.TemporaryDirectory() as folder:
        file = parser.parse_args().file or demo_file(Path(folder, "demo.csv"), 8000)
        measure(file)
        measure(tenfold(file, Path(folder, file.name + ".tenfold.csv")))


if __name__ == "__main__":
    main()
