"""Answers requests on one library."""

from collections.abc import Iterator, Sequence
from functools import cached_property

import numpy as np
from pandas import DataFrame

from analysis.arrays import Labels, Mask
from analysis.finding.autoencoder import drawn_songs
from analysis.finding.likeness import Likeness
from analysis.finding.picking import Picker
from analysis.finding.request import Found, Request
from analysis.finding.suggestions import suggest
from analysis.finding.words import Ranking, WordSearch
from analysis.published import autoencoder_kmeans
from analysis.songwards import Songwards, Titled
from analysis.text import Embed
from analysis.vectors import Vectors

SEEDS = 0.7  # beside words, so that the seeds choose among the songs that the words allow
LESS = 0.6  # what a song loses for being just like one that was turned down


class Finder:
    """Each part is made when a request first needs it."""

    def __init__(
        self,
        songs: DataFrame,
        vectors: Vectors,
        playlists: Sequence[Titled],
        embed: Embed | None,
        songwards: Songwards | None = None,
    ) -> None:
        self._songs = songs
        self._vectors = vectors
        self._playlists = [each for each in playlists if len(each.rows)]
        self._embed = embed
        self._songwards = songwards

    def find(self, request: Request) -> Found:
        """Raises ValueError, with a message for the person, if the request cannot be answered."""
        less = set(request.less)
        kept = [row for row in dict.fromkeys(request.seeds + request.more) if row not in less]
        self._check(request, kept)
        words = self._words(request, seeded=bool(kept))
        scores = words.scores
        if kept:
            scores = scores + (SEEDS if words.understood else 1) * self._likeness.to(kept)
        if less:
            scores = scores - LESS * self._likeness.to_any(request.less)
        scores = self._picker.adventurous(scores, kept, request.adventure)
        order = np.lexsort((-scores, words.barred))
        allowed = self._picker.allowed(request, kept)
        ranked = iter(order[allowed[order]].tolist())
        if request.method.startswith("autoencoder"):
            ranked = self._drawn_first(request, kept, allowed & ~words.barred, ranked)
        rows = self._picker.fill(request, kept, ranked)
        return Found(
            rows,
            words.understood,
            words.good_match,
            self._suggestions if not words.good_match else [],
        )

    def _check(self, request: Request, kept: list[int]) -> None:
        if self._songs.empty:
            raise ValueError("There are no songs to choose from.")
        if not kept and not request.words.strip():
            raise ValueError("Choose a song or type a few words.")
        rows = [*kept, *request.less, *(request.among or [])]
        if rows and not 0 <= min(rows) <= max(rows) < len(self._songs):
            raise ValueError("One of those songs is not in the library.")
        if request.method.startswith("autoencoder") and not kept:
            raise ValueError("The autoencoder starts from songs. Choose at least one.")
        if request.method == "songwards" and not request.words.strip():
            raise ValueError("Songwards starts from words. Type at least one.")

    def _words(self, request: Request, seeded: bool) -> Ranking:
        if not request.words.strip():
            return Ranking(np.zeros(len(self._songs)), np.zeros(len(self._songs), bool), [], True)
        if request.method == "songwards":
            return self._search.rank_by_songwards(request.words, seeded)
        return self._search.rank(request.words, seeded)

    def _drawn_first(
        self, request: Request, kept: list[int], allowed: Mask, ranked: Iterator[int]
    ) -> Iterator[int]:
        """The authors' clusters never ran out. When these do, the usual ranking follows."""
        growing = request.method == "autoencoder-growing"
        yield from drawn_songs(self._clusters, self._likeness, kept, allowed, growing)
        drawn = allowed & np.isin(self._clusters, self._clusters[kept])
        yield from (row for row in ranked if not drawn[row])

    @cached_property
    def _likeness(self) -> Likeness:
        return Likeness(self._songs, self._vectors, self._playlists)

    @cached_property
    def _search(self) -> WordSearch:
        return WordSearch(
            self._songs,
            self._vectors,
            self._playlists,
            self._embed,
            self._likeness,
            self._songwards or Songwards(len(self._songs)),
        )

    @cached_property
    def _picker(self) -> Picker:
        return Picker(self._songs)

    @cached_property
    def _clusters(self) -> Labels:
        return autoencoder_kmeans(self._songs).labels

    @cached_property
    def _suggestions(self) -> list[str]:
        return suggest(self._search.vocabulary)
