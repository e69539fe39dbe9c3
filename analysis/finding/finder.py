"""Answers requests on one library."""

from collections.abc import Sequence

import numpy as np
from pandas import DataFrame

from analysis.finding.request import Found, Kind, Request, Term
from analysis.songwards import Songwards, Titled
from analysis.text import Embed
from analysis.vectors import Vectors


class Finder:
    def __init__(
        self,
        songs: DataFrame,
        vectors: Vectors,
        playlists: Sequence[Titled],
        embed: Embed | None,
        songwards: Songwards | None = None,
    ) -> None:
        self._points = vectors.points()
        self._tags = [" ".join(tags) for tags in songs.genres]

    def find(self, request: Request) -> Found:
        kept = list(dict.fromkeys(request.seeds + request.more))
        words = request.words.lower().split()
        if not kept and not words:
            raise ValueError("Choose a song or type a few words.")
        scores = np.array([sum(word in tags for word in words) for tags in self._tags], float)
        terms = [Term(word, Kind.GENRE, False, f"tagged {word}") for word in words]
        good = bool(kept or scores.any())
        if kept:
            scores += (self._points @ self._points[kept].T).max(axis=1)
        ranked = dict.fromkeys(kept + np.argsort(-scores, kind="stable").tolist())
        rows = [row for row in ranked if row not in request.less]
        return Found(rows[: request.size], terms, good, ["rock"])
