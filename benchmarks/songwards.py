"""How well Songwards guesses the title words of playlists that it has not seen.

Each song of a held-out playlist is paired with a word of its title, and with a word that is not
in the title and is drawn by frequency. The AUC is the chance that a real pair scores higher.
"""

import os
import subprocess
import sys
import tempfile
import time
from argparse import ArgumentParser
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from random import Random

import pandas as pd
from sklearn.metrics import roc_auc_score

from analysis.songwards import Songwards, Titled, train_corpus
from analysis.songwards.lessons import single_words
from playlister.corpus.playlists import CorpusPlaylist, as_table
from playlister.corpus.reading import read_corpus_file
from playlister.library.demo import demo_collection
from playlister.sources.exports import ExportError, write_collection
from playlister.sources.records import Collection, Entry, Listing

HELD_OUT = 0.2
COPY = 0.8  # a playlist that shares this much with a held-out one would give it away
DEMO_PLAYLISTS, DEMO_SIZE = 200, 20
SCORERS = ("Songwards", "word frequency")

Playlists = Sequence[CorpusPlaylist]


def write_demo(path: Path) -> Path:
    """Playlists of one of the demo's genres each, which only their titles name."""
    by_genre: dict[str, list[Entry]] = {}
    for entry in demo_collection(6000).likes:
        if genres := entry.track.genres:
            by_genre.setdefault(genres[-1], []).append(Entry(replace(entry.track, genres=())))
    random = Random(0)
    playlists = [
        Listing(genre, random.sample(by_genre[genre], DEMO_SIZE), str(number))
        for number, genre in enumerate(random.choices(list(by_genre), k=DEMO_PLAYLISTS))
    ]
    with path.open("w", encoding="utf-8", newline="") as stream:
        write_collection(stream, Collection([], playlists))
    return path


def split(playlists: Playlists, random: Random) -> tuple[Playlists, Playlists]:
    """Those to train on, and those held out."""
    order = random.sample(playlists, len(playlists))
    cut = round(HELD_OUT * len(order))
    held = [{song.key for song in each.songs} for each in order[:cut]]

    def is_copy(keys: set[str]) -> bool:
        return any(len(keys & other) >= COPY * min(len(keys), len(other)) for other in held)

    training = [each for each in order[cut:] if not is_copy({song.key for song in each.songs})]
    return training, order[:cut]


def draw_pairs(held: Sequence[Titled], songwards: Songwards, random: Random) -> pd.DataFrame:
    """Only words that it knows are asked about."""
    titles = [list(filter(songwards.knows, single_words(each.title))) for each in held]
    real = [
        (row, random.choice(words), words)
        for words, each in zip(titles, held, strict=True)
        if words
        for row in each.rows
    ]
    pairs = [(row, word, True) for row, word, _ in real]
    for row, _, words in real:
        drawn = (word for _, word, _ in random.choices(real, k=20) if word not in words)
        if word := next(drawn, ""):
            pairs.append((row, word, False))
    return pd.DataFrame(pairs, columns=["row", "word", "real"])


def measure(playlists: Playlists, seed: int) -> pd.DataFrame:
    random = Random(seed)
    training, held = split(playlists, random)
    seen, titled = as_table(training)
    if not (model := train_corpus(seen, titled)):
        sys.exit("Nothing was learnt: the corpus is too small, or gensim is not installed.")
    songs, held_titled = as_table(held)
    songwards = Songwards(len(songs), [model.describer(songs)])
    pairs = draw_pairs(held_titled, songwards, random)
    uses = Counter(word for each in titled for word in single_words(each.title))
    pairs["word frequency"] = pairs.word.map(uses)
    pairs["Songwards"] = pairs.groupby("word").row.transform(
        lambda rows: songwards.chances(str(rows.name))[rows]
    )

    def unseen(names: pd.Series, known: pd.Series) -> pd.DataFrame:
        return pairs[~names.isin(set(known)).to_numpy()[pairs.row]]

    artists, seen_artists = (each.artists.str[0].str.casefold() for each in (songs, seen))
    groups = {
        "all songs": pairs,
        "songs in no training playlist": unseen(
            artists + songs.title.str.casefold(), seen_artists + seen.title.str.casefold()
        ),
        "artists in no training playlist": unseen(artists, seen_artists),
    }
    return pd.DataFrame(
        {name: roc_auc_score(group.real, group[name]) for name in SCORERS} | {"pairs": len(group)}
        for group in groups.values()
    ).set_axis(list(groups))


def seconds_to_add(files: Sequence[Path], folder: str) -> float:
    """The whole command, on a new SQLite database."""
    environment = os.environ | {"PLAYLISTER_DATA_DIR": folder, "DATABASE_URL": ""}
    command = [sys.executable, "-m", "playlister", "corpus", "add", *map(str, files)]
    start = time.perf_counter()
    subprocess.run(command, env=environment, check=True)
    return time.perf_counter() - start


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, metavar="FILE", help="default: the demo")
    parser.add_argument("--seed", type=int, nargs="+", default=[0, 1, 2], help="one for each split")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        files = options.files or [write_demo(Path(folder, "demo.csv"))]
        try:
            playlists = [each for file in files for each in read_corpus_file(file)]
        except ExportError as problem:
            sys.exit(str(problem))
        print(f"Added, with training, in {seconds_to_add(files, folder):.1f} s", flush=True)
    splits = pd.concat(measure(playlists, seed) for seed in options.seed)
    table = splits.groupby(level=0, sort=False).mean().astype({"pairs": int})
    print(f"AUC on held-out playlists, the mean of {len(options.seed)} splits:")
    print(table.to_string(float_format="{:.3f}".format))


if __name__ == "__main__":
    main()
