"""Will Jarrard's four networks for genre from lyrics, beside `playlister assign` on the same split.

FILE is a CSV with the columns genre, artist, lyrics and split, which is "train" or "test".
A time covers all from the raw text to the last prediction. Run this as a script, in an
environment of its own that has `pip install --group networks`.
"""

import argparse
import copy
import math
import os
import re
import shlex
import subprocess
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
import torch
from gensim.models import Word2Vec
from sklearn.metrics import f1_score
from sklearn.model_selection import StratifiedGroupKFold
from torch import Tensor, nn
from transformers import AutoModelForSequenceClassification, AutoTokenizer

RUN = Path(__file__).parent.parent / "run"
ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
WORDS, TOKENS = 300, 128  # read of each song: by the small networks, and by the encoder
HELD_OUT = 10  # one training artist in so many decides which epoch is kept
PATIENCE = 5


class Convolutions(nn.Module):
    def __init__(self, vectors: Tensor, genres: int) -> None:
        super().__init__()
        self.words = nn.Embedding.from_pretrained(vectors)
        self.filters = nn.Sequential(
            *(nn.Conv1d(vectors.shape[1], 128, 5), nn.ReLU(), nn.MaxPool1d(5)),
            *(nn.Conv1d(128, 128, 5), nn.ReLU(), nn.MaxPool1d(5)),
            *(nn.Conv1d(128, 128, 5), nn.ReLU()),
        )
        self.head = nn.Sequential(
            nn.Linear(128, 128), nn.ReLU(), nn.Dropout(0.5), nn.Linear(128, genres)
        )

    def forward(self, ids: Tensor) -> Tensor:
        return self.head(self.filters(self.words(ids).transpose(1, 2)).amax(dim=2))


class Recurrent(nn.Module):
    def __init__(self, vectors: Tensor, genres: int) -> None:
        super().__init__()
        self.words = nn.Embedding.from_pretrained(vectors)
        self.lstm = nn.LSTM(vectors.shape[1], 75, batch_first=True, bidirectional=True)
        self.head = nn.Sequential(nn.Dropout(0.3), nn.Linear(2 * 75, genres))

    def forward(self, ids: Tensor) -> Tensor:
        return self.head(self.lstm(self.words(ids))[0].amax(dim=1))


class OneBlock(nn.Module):
    def __init__(self, vocabulary: int, genres: int) -> None:
        super().__init__()
        self.words = nn.Embedding(vocabulary, 32)
        nn.init.uniform_(self.words.weight, -0.05, 0.05)  # as in Keras; PyTorch's would drown it
        self.places = nn.Parameter(torch.empty(WORDS, 32).uniform_(-0.05, 0.05))
        self.block = nn.TransformerEncoderLayer(32, 2, 32, dropout=0.1, batch_first=True)
        self.block.self_attn.dropout = 0  # Keras has none there either
        self.head = nn.Sequential(
            nn.Dropout(0.1), nn.Linear(32, 20), nn.ReLU(), nn.Dropout(0.1), nn.Linear(20, genres)
        )

    def forward(self, ids: Tensor) -> Tensor:
        return self.head(self.block(self.words(ids) + self.places).mean(dim=1))


class Encoder(nn.Module):
    def __init__(self, genres: int) -> None:
        super().__init__()
        self.model = AutoModelForSequenceClassification.from_pretrained(
            ENCODER, num_labels=genres, attention_probs_dropout_prob=0.0
        )

    def forward(self, ids: Tensor) -> Tensor:
        # Half precision is twice as fast where the processor has it, and far slower elsewhere.
        with torch.autocast("cpu", enabled=torch.cpu._is_avx512_bf16_supported()):
            return self.model(ids, attention_mask=ids > 0).logits.float()


def cnn(songs: pd.DataFrame, limit: float) -> np.ndarray:
    ids, vectors = numbered_words(songs, pretrain=True)
    return train(Convolutions(vectors, songs.label.nunique()), ids, songs, limit)


def lstm(songs: pd.DataFrame, limit: float) -> np.ndarray:
    ids, vectors = numbered_words(songs, pretrain=True)
    return train(Recurrent(vectors, songs.label.nunique()), ids, songs, limit)


def transformer(songs: pd.DataFrame, limit: float) -> np.ndarray:
    ids, vectors = numbered_words(songs, pretrain=False)
    return train(OneBlock(len(vectors), songs.label.nunique()), ids, songs, limit)


def encoder(songs: pd.DataFrame, limit: float) -> np.ndarray:
    tokenizer = AutoTokenizer.from_pretrained(ENCODER)
    tokens = tokenizer(list(songs.lyrics), max_length=TOKENS, truncation=True, padding=True)
    ids = torch.tensor(tokens["input_ids"])
    return train(Encoder(songs.label.nunique()), ids, songs, limit, rate=2e-5, epochs=5, batch=16)


NETWORKS = {each.__name__: each for each in (cnn, lstm, transformer, encoder)}


def numbered_words(songs: pd.DataFrame, pretrain: bool) -> tuple[Tensor, Tensor]:
    """Each song's word numbers, padded with 0, and Word2Vec's vectors in the place of GloVe's."""
    texts = songs.lyrics.map(lambda text: re.findall(r"[\w']+", text.lower()))
    corpus = list(texts[songs.taught])
    model = Word2Vec(sg=1, vector_size=100, min_count=3, workers=1)
    model.build_vocab(corpus)
    if pretrain:
        model.train(corpus, total_examples=len(corpus), epochs=10)
    ids = torch.zeros(len(songs), WORDS, dtype=torch.long)
    for row, words in enumerate(texts):
        known = [model.wv.key_to_index[word] + 1 for word in words if word in model.wv][:WORDS]
        ids[row, : len(known)] = torch.tensor(known)
    vectors = model.wv.vectors - model.wv.vectors.mean(axis=0)
    return ids, torch.tensor(np.pad(vectors, ((1, 0), (0, 0))))


def train(
    network: nn.Module,
    ids: Tensor,
    songs: pd.DataFrame,
    limit: float,
    rate: float = 1e-3,
    epochs: int = 25,
    batch: int = 32,
) -> np.ndarray:
    """The test songs' labels, by the epoch that did best on the held-out artists."""
    labels, taught = torch.tensor(songs.label.to_numpy()), songs[songs.taught]
    folds = StratifiedGroupKFold(HELD_OUT).split(taught, taught.label, taught.artist)
    learning, held = (torch.tensor(taught.index[part].to_numpy()) for part in next(folds))
    optimiser = torch.optim.Adam(network.parameters(), rate, fused=True)
    best, best_epoch, kept = -1.0, 0, {}
    started = time.perf_counter()
    for epoch in range(epochs):
        network.train()
        for rows in learning[torch.randperm(len(learning))].split(batch):
            optimiser.zero_grad()
            nn.functional.cross_entropy(network(ids[rows]), labels[rows]).backward()
            optimiser.step()
        accuracy = float((predict(network, ids[held]) == labels[held]).float().mean())
        if accuracy > best:
            best, best_epoch, kept = accuracy, epoch, copy.deepcopy(network.state_dict())
        elif epoch - best_epoch >= PATIENCE:
            break
        seconds_each = (time.perf_counter() - started) / (epoch + 1)
        if epoch + 1 < epochs and seconds_each * (epoch + 2) > limit:
            print("  stopped early by --limit")
            break
    print(f"  kept epoch {best_epoch + 1} of {epoch + 1}: {best:.3f} on the held-out artists")
    network.load_state_dict(kept)
    return predict(network, ids[np.flatnonzero(~songs.taught)]).numpy()


@torch.no_grad()
def predict(network: nn.Module, ids: Tensor) -> Tensor:
    network.eval()
    return torch.cat([network(part).argmax(dim=1) for part in ids.split(64)])


def assign(songs: pd.DataFrame, command: str) -> np.ndarray:
    """The whole command, from a cold start, on a library that has nothing but lyrics."""
    ids = songs.index.map(lambda row: f"{row:022}".replace("0", "x"))
    likes = pd.DataFrame({"track_id": ids, "title": ids, "artists": ids, "lyrics": songs.lyrics})
    filed = likes.assign(playlist=songs.label)[songs.taught]
    with tempfile.TemporaryDirectory() as folder:
        library, out = Path(folder, "library.csv"), Path(folder, "out.csv")
        pd.concat([likes.assign(playlist="Liked Songs"), filed]).to_csv(library, index=False)
        subprocess.run(
            [*shlex.split(command), "assign", library, "--no-lookup", "--out", out],
            env=os.environ | {"PLAYLISTER_DATA_DIR": folder},
            check=True,
        )
        homes = pd.read_csv(out).query("rank == 1").set_index("track_id").playlist
    return homes.reindex(ids[~songs.taught]).fillna(-1).to_numpy(int)


def report(name: str, method: Callable[[pd.DataFrame], np.ndarray], songs: pd.DataFrame) -> None:
    torch.manual_seed(0)
    started = time.perf_counter()
    guesses = method(songs)
    seconds, truth = time.perf_counter() - started, songs.label[~songs.taught]
    accuracy, f1 = (guesses == truth).mean(), f1_score(truth, guesses, average="macro")
    print(f"{name:12} accuracy {accuracy:.3f}  macro F1 {f1:.3f}  {seconds:6.1f} s", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path, metavar="FILE")
    parser.add_argument("--only", nargs="+", choices=["playlister", *NETWORKS])
    parser.add_argument("--command", default=shlex.quote(str(RUN)), help="that starts Playlister")
    parser.add_argument(
        "--limit",
        type=float,
        default=math.inf,
        metavar="SECONDS",
        help="of training, for each network; one epoch is always run",
    )
    options = parser.parse_args()
    songs = pd.read_csv(options.file, dtype=str, keep_default_na=False)
    songs = songs.assign(label=songs.genre.factorize(sort=True)[0], taught=songs.split == "train")
    print(f"{songs.taught.sum():,} songs to learn from, {(~songs.taught).sum():,} to test on")
    methods = {"playlister": partial(assign, command=options.command)}
    methods |= {name: partial(each, limit=options.limit) for name, each in NETWORKS.items()}
    for name in options.only or methods:
        report(name, methods[name], songs)


if __name__ == "__main__":
    main()
