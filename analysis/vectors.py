"""The one representation of a song."""

import io
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from pandas import DataFrame

from analysis.arrays import Mask, Points, Rows, principal_components
from analysis.neighbours import neighbours
from analysis.songs import AUDIO_FEATURES
from analysis.text import Embed, song_text

LEANS = ("genre", "mood", "era", "language", "liked")
WEIGHTS = {"audio": 1.3, "tags": 0.9, "era": 0.5, "text": 0.7}


@dataclass(frozen=True)
class Vectors:
    blocks: dict[str, Points]
    known: dict[str, Mask]

    def points(self, lean: str = "", rows: Rows | None = None) -> Points:
        joined = np.hstack([WEIGHTS[name] * block for name, block in self.blocks.items()])
        points = principal_components(joined if rows is None else joined[rows], 48)
        near = neighbours(points, min(25, len(points) // 20))
        for _ in range(3):
            points = (points + points[near].sum(axis=1)) / np.float32(near.shape[1] + 1)
        return points

    def to_bytes(self) -> bytes:
        file = io.BytesIO()
        arrays = self.blocks | {f"known {name}": mask for name, mask in self.known.items()}
        np.savez_compressed(file, allow_pickle=False, **arrays)
        return file.getvalue()

    @classmethod
    def from_bytes(cls, data: bytes) -> "Vectors":
        arrays = np.load(io.BytesIO(data))
        known = {name[6:]: arrays[name] for name in arrays if name.startswith("known ")}
        return cls({name: arrays[name] for name in arrays if name in WEIGHTS}, known)


def build_vectors(
    songs: DataFrame, embed: Embed | None, company: Sequence[Sequence[int]] = ()
) -> Vectors:
    audio = songs[list(AUDIO_FEATURES)].astype(float)
    year = songs.year.to_numpy(float)[:, None]
    blocks = {
        "audio": ((audio - audio.mean()) / audio.std()).fillna(0).to_numpy() / 4,
        "era": np.nan_to_num(np.exp(-(((year - np.arange(1950, 2035, 5)) / 7) ** 2))) / 1.3,
    }
    if embed:
        blocks["text"] = embed(list(map(song_text, songs.title, songs.artists, songs.album)))
        blocks["tags"] = embed([", ".join(tags) for tags in songs.genres])
    known = {
        "audio": audio.notna().any(axis=1).to_numpy(),
        "tags": np.array([bool(tags) for tags in songs.genres], bool),
        "era": songs.year.notna().to_numpy(),
        "text": np.full(len(songs), embed is not None),
        "company": np.isin(np.arange(len(songs)), [row for rows in company for row in rows]),
    }
    return Vectors({name: block.astype(np.float32) for name, block in blocks.items()}, known)
