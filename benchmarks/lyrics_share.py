"""Cross-validated filing accuracy with lyrics kept for none, some and all of the songs."""

from collections.abc import Mapping
from pathlib import Path
from random import Random

import numpy as np
import pandas as pd

from analysis.filing import learn
from analysis.lyrics import Lyrics, read_lyrics
from analysis.text import DEFAULT_MODEL, Embed, load_text_model
from benchmarks import all_songs, file_parser, inputs_of
from benchmarks.filing import folds, hits
from playlister.cli.files import read_files
from playlister.library.demo import demo_collection
from playlister.plans.workspace import Inputs, Workspace
from playlister.sources.records import Collection

SHARES = (0, 0.25, 0.5, 1)
WORDS = "I you we the and never always run wait fall burn river night road fire heart city home"


def demo_with_lyrics() -> tuple[Collection, dict[str, str]]:
    """Its lyrics are words at random, which can only mislead."""
    library, draw, words = demo_collection(), Random(0), WORDS.split()
    return library, {
        entry.track.key: "\n".join(" ".join(draw.sample(words, 7)) for _ in range(12))
        for entry in library.likes
    }


def file_with_lyrics(file: Path) -> tuple[Collection, dict[str, str]]:
    export = read_files([file])
    return export.collection, export.lyrics


def accuracy(inputs: Inputs, embed: Embed | None, lyrics: Mapping[int, Lyrics], seed: int) -> float:
    workspace, playlists = Workspace.build(inputs, embed, lyrics), inputs.company
    found = [
        hits(learn(workspace.songs, workspace.vectors, visible), hidden, playlists)[:, 0]
        for hidden, visible in folds(playlists, seed)
    ]
    return float(np.concatenate(found).mean())


def measure(
    library: Collection, texts: Mapping[str, str], embed: Embed | None, seeds: list[int]
) -> pd.DataFrame:
    """A row per share and a column per seed, which draws both the folds and the lyrics kept."""
    songs = all_songs(library)
    inputs, keys = inputs_of(library, songs), dict.fromkeys(entry.track.key for entry in songs)
    readings = enumerate(read_lyrics(texts.get(key, ""), embed) for key in keys)
    sung = [(song, reading) for song, reading in readings if reading]
    table = pd.DataFrame(index=pd.Index(SHARES, name="share"), columns=seeds, dtype=float)
    for seed in seeds:
        shuffled = Random(seed).sample(sung, len(sung))
        table[seed] = [
            accuracy(inputs, embed, dict(shuffled[: round(share * len(sung))]), seed)
            for share in SHARES
        ]
    gains = table - table.iloc[0]
    return table.assign(mean=table.mean(axis=1), gain=gains.mean(axis=1), worst=gains.min(axis=1))


def main() -> None:
    parser = file_parser(__doc__)
    parser.add_argument("--seed", type=int, nargs="+", default=[0, 1, 2])
    options, embed = parser.parse_args(), load_text_model(DEFAULT_MODEL)
    found = {file.name: file_with_lyrics(file) for file in options.files}
    for name, (library, texts) in (found or {"demo": demo_with_lyrics()}).items():
        if sum(bool(playlist.entries) for playlist in library.playlists) < 2:
            parser.error(f"{name} needs two playlists with songs")
        print(f"{name}: lyrics for {len(texts):,} songs")
        print(measure(library, texts, embed, options.seed).round(3).to_string())


if __name__ == "__main__":
    main()
