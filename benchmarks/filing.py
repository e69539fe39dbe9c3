"""How often filing is right and how long it takes, on cached vectors, beside two simple ways.

A fifth of the filed songs are hidden. `--songs` stretches a library to that size, in 60 playlists;
its copies make accuracy meaningless, so then only time and memory are given.
"""

import time
import tracemalloc
from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np
import pandas as pd
from sklearn.linear_model import LogisticRegression

from analysis.arrays import Mask, Points, Rows, unit_rows
from analysis.filing import Filing, learn
from analysis.filing.result import membership
from analysis.kmeans import rough_kmeans
from analysis.text import DEFAULT_MODEL, load_text_model
from analysis.vectors import WEIGHTS, Vectors
from benchmarks import all_songs, file_parser, inputs_of, libraries
from playlister.plans.workspace import Workspace

Lists = list[list[int]]
Method = Callable[[pd.DataFrame, Vectors, Lists], Filing]

FOLDS = 5
SIZES = range(15, 501)  # smaller playlists give no test, and larger ones are mostly catch-alls
PLAYLISTS = 60
JITTER = 0.3  # of a column's spread, so that copies are not trivially alike
MISFILED = 0.2  # of a stretched library's songs, so that the learner has work to do


def joined(vectors: Vectors) -> Points:
    """Company is left out: it is made from the answers."""
    names = [name for name in WEIGHTS if name in vectors.blocks and name != "company"]
    return np.hstack([WEIGHTS[name] * vectors.blocks[name].astype(np.float32) for name in names])


def nearest_centroid(songs: pd.DataFrame, vectors: Vectors, playlists: Lists) -> Filing:
    points = joined(vectors)
    centres = unit_rows(np.array([points[rows].sum(axis=0) for rows in playlists]))
    return Filing.from_chances((1 + unit_rows(points) @ centres.T) / 2, playlists)


def logistic_regression(songs: pd.DataFrame, vectors: Vectors, playlists: Lists) -> Filing:
    points, chances = joined(vectors), np.zeros((len(songs), len(playlists)))
    rows, labels = membership(len(songs), playlists, ())[0].nonzero()
    model = LogisticRegression(max_iter=1000).fit(points[rows], labels)
    chances[:, model.classes_] = model.predict_proba(points)
    return Filing.from_chances(chances, playlists)


METHODS: dict[str, Method] = {
    "playlister": learn,
    "nearest centroid": nearest_centroid,
    "logistic regression": logistic_regression,
}


def folds(playlists: Lists, seed: int) -> Iterator[tuple[Rows, Lists]]:
    """The hidden songs, and the playlists without them."""
    filed = np.random.default_rng(seed).permutation(np.unique(np.concatenate(playlists)))
    for fold in range(FOLDS):
        hidden = filed[fold::FOLDS]
        yield hidden, [np.setdiff1d(rows, hidden).tolist() for rows in playlists]


def hits(filing: Filing, hidden: Rows, playlists: Lists) -> Mask:
    """For each hidden song, which of its homes are right."""
    homes = filing.homes(hidden).playlists
    truth = membership(len(filing.chances), playlists, ())[0]
    return np.asarray(truth[hidden[:, None], homes] & (homes >= 0))


def accuracy(method: Method, workspace: Workspace, playlists: Lists) -> dict[str, float]:
    started, found = time.perf_counter(), []
    for hidden, visible in folds(playlists, seed=0):
        found.append(hits(method(workspace.songs, workspace.vectors, visible), hidden, playlists))
    right, seconds = np.vstack(found), (time.perf_counter() - started) / FOLDS
    return {"first": right[:, 0].mean(), "top3": right.any(axis=1).mean(), "seconds": seconds}


def stretched(workspace: Workspace, size: int) -> tuple[pd.DataFrame, Vectors, Lists]:
    """The library over and over, each time by other artists, with playlists of similar songs."""
    random, old = np.random.default_rng(0), workspace.vectors
    turns, rows = np.divmod(np.arange(size), len(workspace.songs))
    songs = workspace.songs.take(rows).reset_index(drop=True)
    songs["artists"] = [
        tuple(f"{name} {turn}" for name in names)
        for names, turn in zip(songs.artists, turns, strict=True)
    ]
    blocks = {}
    for name, block in old.blocks.items():
        noise = random.normal(0, JITTER * block.std(axis=0, dtype=float), (size, block.shape[1]))
        blocks[name] = (block[rows] + noise).astype(np.float16)
    vectors = replace(
        old,
        blocks=blocks,
        known={name: mask[rows] for name, mask in old.known.items()},
        terms={name: table[rows] for name, table in old.terms.items()},
    )
    labels = rough_kmeans(joined(vectors), PLAYLISTS, seed=0)
    labels = np.where(random.random(size) < MISFILED, random.permutation(labels), labels)
    return songs, vectors, [np.flatnonzero(labels == each).tolist() for each in range(PLAYLISTS)]


def cost(method: Method, songs: pd.DataFrame, vectors: Vectors, lists: Lists) -> dict[str, float]:
    inbox, visible = next(folds(lists, seed=0))
    started, cpu = time.perf_counter(), time.process_time()
    method(songs, vectors, visible).homes(inbox)
    times = {"seconds": time.perf_counter() - started, "cpu_s": time.process_time() - cpu}
    tracemalloc.start()  # in a run of its own, because tracing is slow
    method(songs, vectors, visible).homes(inbox)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return times | {"peak_mb": peak / 1e6}


def main() -> None:
    parser = file_parser(__doc__)
    parser.add_argument("--songs", type=int, nargs="+", default=[], metavar="N")
    options, embed = parser.parse_args(), load_text_model(DEFAULT_MODEL)
    rows: dict[tuple[str, int, str], dict[str, float]] = {}
    for name, library in libraries(options.files):
        workspace = Workspace.build(inputs_of(library, all_songs(library)), embed)
        playlists = [each for each in workspace.inputs.company if len(each) in SIZES]
        for size in options.songs:
            large = stretched(workspace, size)
            rows |= {(name, size, way): cost(each, *large) for way, each in METHODS.items()}
        if not options.songs and len(playlists) > 1:
            for way, method in METHODS.items():
                rows[name, len(workspace.songs), way] = accuracy(method, workspace, playlists)
    if not rows:
        parser.error(f"a library needs two playlists of {SIZES[0]} to {SIZES[-1]} songs")
    print(pd.DataFrame(rows).T.round(3).to_string())


if __name__ == "__main__":
    main()
