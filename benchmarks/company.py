"""What grouping gains from the person's own playlists, when it is shown only half of them."""

from collections.abc import Iterator, Sequence
from functools import cache

import numpy as np
import pandas as pd

from analysis.arrays import Labels, Points
from analysis.grouping import group
from analysis.text import DEFAULT_MODEL, Embed, load_text_model
from analysis.vectors import build_vectors
from benchmarks import all_songs, file_parser, inputs_of, libraries
from playlister.library.table import song_table

SIZES = range(15, 501)
COPY = 0.8  # a playlist that shares this much with a hidden one would give it away
COLUMNS = pd.MultiIndex.from_product([["hidden", "visible"], ["without", "with"]])

Playlists = Sequence[list[int]]


def agreement(labels: Labels, playlists: Playlists, artists: Labels) -> float:
    """The Matthews correlation of "put together" with "share a playlist".

    It is over the pairs of songs that are in these playlists and by different artists.
    """
    homes: dict[int, list[list[int]]] = {}
    for playlist in playlists:
        for row in playlist:
            homes.setdefault(row, []).append(playlist)
    filed = np.array(list(homes), int)
    pairs = together = shared = both = 0
    for row, lists in homes.items():
        others, mates = (
            rows[artists[rows] != artists[row]]
            for rows in (filed, np.unique(np.concatenate(lists)))
        )
        pairs += len(others)
        shared += len(mates)
        together += int((labels[others] == labels[row]).sum())
        both += int((labels[mates] == labels[row]).sum())
    spread = together * (pairs - together) * shared * (pairs - shared)
    return (both * pairs - together * shared) / spread**0.5 if spread else float("nan")


def halves(playlists: Playlists, seed: int) -> Iterator[tuple[Playlists, Playlists]]:
    """The hidden and the visible playlists. Each half is hidden in turn."""
    order = [playlists[i] for i in np.random.default_rng(seed).permutation(len(playlists))]
    for hidden, rest in (order[::2], order[1::2]), (order[1::2], order[::2]):
        yield hidden, [one for one in rest if not any(_is_copy(one, other) for other in hidden)]


def _is_copy(one: list[int], other: list[int]) -> bool:
    return len(set(one).intersection(other)) >= COPY * min(len(one), len(other))


def measure(
    songs: pd.DataFrame, playlists: Playlists, embed: Embed | None, seeds: Sequence[int]
) -> list[float]:
    """The mean of each of COLUMNS."""
    artists = songs["artists"].str[:1].factorize()[0]
    plain = group(build_vectors(songs, embed).points())
    scores = []
    for seed in seeds:
        for hidden, visible in halves(playlists, seed):
            informed = group(build_vectors(songs, embed, visible).points())
            scores.append(
                [
                    agreement(labels, half, artists)
                    for half in (hidden, visible)
                    for labels in (plain, informed)
                ]
            )
    return pd.DataFrame(scores).mean().tolist()


def remembering(model: Embed) -> Embed:
    """Every split embeds the same strings."""

    @cache
    def embed(texts: tuple[str, ...]) -> Points:
        return model(texts)

    return lambda texts: embed(tuple(texts))


def main() -> None:
    parser = file_parser(__doc__)
    parser.add_argument("--seed", type=int, nargs="+", default=[0, 1, 2], help="one for each split")
    options = parser.parse_args()
    model = load_text_model(DEFAULT_MODEL)
    results = {}
    for name, library in libraries(options.files):
        inputs = inputs_of(library, all_songs(library))
        playlists = [rows for rows in inputs.company if len(rows) in SIZES]
        if len(playlists) < 4:
            print(f"{name} has too few playlists of {SIZES[0]} to {SIZES[-1]} songs to hide half.")
            continue
        songs = song_table(inputs.columns)
        results[name] = measure(songs, playlists, model and remembering(model), options.seed)
    if results:
        table = pd.DataFrame(list(results.values()), index=list(results), columns=COLUMNS)
        table.loc["mean"] = table.mean()
        print(table.to_string(float_format="{:.3f}".format))


if __name__ == "__main__":
    main()
