"""Regrouping on cached vectors, beside k-means' elbow sweep, and what new likes disturb."""

import time
from collections.abc import Callable
from statistics import median

import pandas as pd
from sklearn.cluster import KMeans
from sklearn.preprocessing import minmax_scale

from analysis.published import CONTINUOUS
from analysis.text import DEFAULT_MODEL, Embed, load_text_model
from benchmarks import all_songs, file_parser, inputs_of, libraries
from playlister.plans.layout import Layout, Options
from playlister.plans.regroup import catch_up, regroup
from playlister.plans.workspace import Workspace
from playlister.sources.records import Collection

REPEATS = 3
NEW_EVERY = 21  # so the new songs are 5% of the old


def seconds(work: Callable[[], object]) -> float:
    times = []
    for _ in range(REPEATS):
        started = time.perf_counter()
        work()
        times.append(time.perf_counter() - started)
    return median(times)


def elbow_sweep(songs: pd.DataFrame) -> list[float]:
    """The usual way to cluster Liked Songs: every k from 2 to 40, with ten starts each."""
    features = songs[[*CONTINUOUS, "key"]]
    points = minmax_scale(features.fillna(features.median()).fillna(0))
    return [KMeans(k, n_init=10, random_state=0).fit(points).inertia_ for k in range(2, 41)]


def homes(layout: Layout) -> set[tuple[int, int]]:
    return {(song, playlist.key) for playlist in layout.shown for song in playlist.songs}


def measure(library: Collection, embed: Embed | None) -> dict[str, float]:
    songs = list({entry.track.key: entry for entry in all_songs(library)}.values())
    workspace = Workspace.build(inputs_of(library, songs), embed)

    def from_vectors() -> Layout:
        """A new workspace, so that nothing but the stored vectors is reused."""
        fresh = Workspace(workspace.inputs, workspace.songs, workspace.vectors)
        return regroup(fresh, Layout(), Options())

    ours, elbow = seconds(from_vectors), seconds(lambda: elbow_sweep(workspace.songs))

    # Ids are places in the list, so the new songs must come last for the old to keep theirs.
    old = [song for number, song in enumerate(songs, start=1) if number % NEW_EVERY]
    earlier = Workspace.build(inputs_of(library, old), embed)
    later = Workspace.build(inputs_of(library, old + songs), embed)
    before = homes(layout := regroup(earlier, Layout(), Options()))
    after = homes(catch_up(later, layout, earlier.coverage)[0])
    return {
        "songs": len(workspace.songs),
        "regroup_s": ours,
        "elbow_s": elbow,
        "share": ours / elbow,
        "stayed": len(before & after) / len(before),
    }


def main() -> None:
    files, embed = file_parser(__doc__).parse_args().files, load_text_model(DEFAULT_MODEL)
    rows = {name: measure(library, embed) for name, library in libraries(files)}
    print(pd.DataFrame(rows).T.round(3).to_string())


if __name__ == "__main__":
    main()
