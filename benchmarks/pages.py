"""How long each page and edit takes on a large library, and how the map draws in Chromium."""

import argparse
import re
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median

import requests

from benchmarks.visitor import Visitor, playlister, timed
from playlister.library.demo import demo_collection
from tests.standin import World
from tests.support.browser import open_page
from tests.support.libraries import write_library
from tests.support.processes import wait_for

REPEATS = 10
ZOOM_AND_HOVER = """async () => {
  const plot = document.querySelector(".map .plot"), [low, high] = plot._fullLayout.xaxis.range;
  const frame = () => new Promise(requestAnimationFrame), steps = 20, started = performance.now();
  for (let step = 1; step <= steps; step++) {
    await Plotly.relayout(plot, {"xaxis.range": [low + (high - low) * step / 50, high]});
    await frame();
  }
  const zoomed = performance.now();
  for (let step = 1; step <= steps; step++) {
    Plotly.Fx.hover(plot, {xval: plot.data[0].x[step], yval: plot.data[0].y[step]}, "xy");
    await frame();
  }
  return [(zoomed - started) / steps, (performance.now() - zoomed) / steps];
}"""


def report(label: str, request: Callable[[int], requests.Response]) -> None:
    times = []
    for repeat in range(REPEATS):
        started = time.perf_counter()
        size = len(request(repeat).content)
        times.append(1000 * (time.perf_counter() - started))
    figures = f"median {median(times):5.0f} ms, slowest {max(times):5.0f} ms"
    print(f"{label:20} {figures}, {size // 1000:5} KB")


def time_pages(visitor: Visitor, url: str) -> None:
    song = re.findall(r"why/(\d+)/", visitor.get(url + "playlists/1/").text)[0]
    report("first page", lambda _: visitor.get("/"))
    for rest in ("", "playlists/1/", "search/?q=a", f"why/{song}/", "compare/", "library/", "map/"):
        report(re.sub(r"\d+/|\?.*", "", rest) or "plan", lambda _, r=rest: visitor.get(url + r))

    page = visitor.get(url)

    def act(rest: str, **data: object) -> requests.Response:
        """Timed up to the new plan page, as the person waits for it."""
        nonlocal page
        version = re.findall(r'name="version" value="(\d+)"', page.text)[0]
        page = visitor.post(url + rest, version=version, **data)
        return page

    report("rename", lambda n: act("playlists/1/edit/", action="rename", name=f"Name {n}"))
    report("move a song", lambda n: act("move/", songs=song, to=2 + n % 2))
    report("undo", lambda _: act("undo/"))
    report("change the number", lambda n: act("options/", count=15 + n))
    leans = ("genre", "mood", "era", "language", "liked")
    report("change the lean", lambda n: act("options/", automatic=True, lean=leans[n % 5]))


def time_the_map(visitor: Visitor, url: str) -> None:
    with open_page() as page:
        page.goto(visitor.owner_link)
        with timed("Plan page to a drawn map"):
            page.goto(url)
            page.get_by_text("Similar songs lie close").wait_for()
            page.locator(".map .annotation").first.wait_for()
        zoom, hover = page.evaluate(ZOOM_AND_HOVER)
        print(f"Map: {zoom:.0f} ms a zoom, {hover:.0f} ms a hover")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", nargs="?", type=Path, help="an export; default: invented songs")
    parser.add_argument("--songs", type=int, default=10_000, help="how many to invent")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, playlister(World()) as (visitor, _):
        demo = Path(folder, "demo.csv")
        file = options.file or write_library(demo, demo_collection(options.songs))
        print(re.findall("<h1>(.*)</h1>", visitor.upload(file).text)[0])
        with timed("Click to plan, with nothing cached"):
            url = visitor.organize()
        with timed("Plan to t-SNE map"):
            wait_for(lambda: visitor.get(url + "map/?ready").json()["final"], 1800, 0.5)
        time_the_map(visitor, url)
        time_pages(visitor, url)


if __name__ == "__main__":
    main()
