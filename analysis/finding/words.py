"""Ranks a library by a few words."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import zip_longest

import numpy as np
from pandas import DataFrame

from analysis.arrays import Mask
from analysis.finding.clues import FITS, WEIGHTS, Clue, Fit, standard
from analysis.finding.guesses import Guesser
from analysis.finding.learnt import learnt_clue
from analysis.finding.likeness import Likeness
from analysis.finding.meaning import Meaning
from analysis.finding.reading import MOST_WORDS, Phrase, read
from analysis.finding.request import Kind, Term
from analysis.finding.vocabulary import Vocabulary
from analysis.songwards import Songwards, Titled
from analysis.text import Embed
from analysis.vectors import Vectors

# A song cannot be of two of these at once, so "80s 90s" means either.
ALTERNATIVES = (Kind.DECADE, Kind.LANGUAGE, Kind.ARTIST, Kind.LABEL)
# Tags and names miss many of the songs that they would suit, so like songs share in their fit.
SPREADING = (Kind.GENRE, Kind.NAME)
# What a standard deviation of nearness in meaning adds to a fit, which runs from 0 to 1. One
# song's name is mostly chance, so what it shares with like songs counts for more.
OWN_MEANING, SHARED_MEANING = 0.035, 0.05
# A playlist should hang together, so the best few songs serve as its seeds.
EXAMPLES, KIN = 10, 1.0
NOT_FOUND, NOT_LEARNT = "nothing here is called that", "Songwards has not learnt that"


@dataclass(frozen=True)
class Ranking:
    scores: Fit
    barred: Mask  # what the words rule out
    understood: list[Term]
    good_match: bool


class WordSearch:
    def __init__(
        self,
        songs: DataFrame,
        vectors: Vectors,
        playlists: Sequence[Titled],
        embed: Embed | None,
        likeness: Likeness,
        songwards: Songwards,
    ) -> None:
        self.vocabulary = Vocabulary(songs, vectors)
        self._meaning = Meaning(songs, embed) if embed else None
        self._songwards = songwards
        self._guesser = Guesser(self.vocabulary, playlists, self._meaning, likeness, songwards)
        self._likeness = likeness
        self._count = len(songs)
        self._untagged = ~songs.genres.map(bool).to_numpy(bool)

    def rank(self, text: str, seeded: bool) -> Ranking:
        """With `seeded`, the person's own seeds will hold the playlist together."""
        phrases, cut_short = read(text, self.vocabulary)
        phrases = self._guesser.completed(phrases)
        wanted = [phrase for phrase in phrases if not phrase.negated]
        ranking = self._plain(phrases, cut_short)
        scores = ranking.scores + self._by_meaning(wanted)
        if not seeded:
            clues = [phrase.clue for phrase in wanted if phrase.clue]
            scores += KIN * self._likeness.to(_examples(scores, ranking.barred, clues))
        return replace(ranking, scores=scores)

    def rank_by_songwards(self, text: str, seeded: bool) -> Ranking:
        """If it has learnt none of the words, the usual ranking stands in as a guess."""
        phrases, cut_short = read(text, self.vocabulary)
        phrases = [
            replace(phrase, clue=learnt_clue(self._songwards, phrase.words)) for phrase in phrases
        ]
        if any(phrase.clue for phrase in phrases):
            return self._plain(phrases, cut_short, NOT_LEARNT)
        terms = [_term(phrase, NOT_LEARNT) for phrase in phrases]
        return replace(self.rank(text, seeded), understood=terms, good_match=False)

    def _plain(self, phrases: list[Phrase], cut_short: bool, unknown: str = NOT_FOUND) -> Ranking:
        """By the phrases' own clues alone."""
        wanted = [phrase for phrase in phrases if not phrase.negated]
        unwanted = [phrase.clue for phrase in phrases if phrase.negated and phrase.clue]
        fit = self._fit([phrase.clue for phrase in wanted if phrase.clue])
        # An untagged song may be of an unwanted genre too, if the songs like it are.
        likely = [self._likeness.smoothed(c.fit) for c in unwanted if c.kind is Kind.GENRE]
        guessed = np.max([np.zeros(self._count), *likely], axis=0) * self._untagged
        against = np.max([guessed, *(clue.fit for clue in unwanted)], axis=0)
        barred = against >= FITS
        terms = [_term(phrase, unknown) for phrase in phrases]
        if cut_short:
            terms.append(Term("…", Kind.UNKNOWN, False, f"only {MOST_WORDS} words are read"))
        return Ranking(fit - against, barred, terms, _is_answered(wanted or phrases, barred))

    def _fit(self, clues: list[Clue]) -> Fit:
        needs: dict[object, Clue] = {}
        for clue in clues:
            need = clue.kind if clue.kind in ALTERNATIVES else clue.description
            needs[need] = replace(clue, fit=np.maximum(clue.fit, needs.get(need, clue).fit))
        own, shared = np.zeros(self._count), np.zeros(self._count)
        for clue in needs.values():
            own += WEIGHTS[clue.kind] * clue.fit
            if clue.kind in SPREADING:
                shared += WEIGHTS[clue.kind] * clue.fit
        return own + self._likeness.smoothed(shared)

    def _by_meaning(self, wanted: list[Phrase]) -> Fit:
        hints = np.zeros(self._count)
        if self._meaning and wanted:
            said = " ".join(phrase.plainly for phrase in wanted)
            for near in (self._meaning.of_tags(said), self._meaning.of_names(said)):
                hints += OWN_MEANING * near
                hints += SHARED_MEANING * standard(self._likeness.smoothed(near))
        return hints


def _examples(scores: Fit, barred: Mask, clues: list[Clue]) -> list[int]:
    """The best songs, of each genre or artist in turn, so that "jazz and metal" gives both."""
    order = np.lexsort((-scores, barred))
    allowed = order[~barred[order]]
    named = (clue for clue in clues if clue.kind in (Kind.GENRE, *ALTERNATIVES))
    queues = [allowed[clue.fit[allowed] >= FITS][:EXAMPLES].tolist() for clue in named]
    in_turn = [row for rows in zip_longest(*queues) for row in rows if row is not None]
    return list(dict.fromkeys(in_turn or order[:EXAMPLES].tolist()))[:EXAMPLES]


def _is_answered(phrases: list[Phrase], barred: Mask) -> bool:
    """Most words are in some song's name, so that counts only if no word is left unknown."""
    whole = all(phrase.clue for phrase in phrases)
    return any(
        (~barred & (phrase.negated | (phrase.clue.fit >= FITS))).any()
        for phrase in phrases
        if phrase.clue and (whole or phrase.clue.kind is not Kind.NAME)
    )


def _term(phrase: Phrase, unknown: str) -> Term:
    if not (clue := phrase.clue):
        return Term(phrase.words, Kind.UNKNOWN, phrase.negated, unknown)
    lacking = "" if clue.matches else ", but this library has none"
    return Term(phrase.words, clue.kind, phrase.negated, clue.description + lacking)
