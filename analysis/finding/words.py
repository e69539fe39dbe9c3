"""Ranks a library by a few words."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from pandas import DataFrame

from analysis.arrays import Mask
from analysis.finding.clues import FITS, WEIGHTS, Clue, Fit, standard
from analysis.finding.guesses import Guesser
from analysis.finding.likeness import Likeness
from analysis.finding.meaning import Meaning
from analysis.finding.reading import MOST_WORDS, Phrase, read
from analysis.finding.request import Kind, Term
from analysis.finding.vocabulary import Vocabulary
from analysis.songwards import Titled
from analysis.text import Embed
from analysis.vectors import Vectors

# A song cannot be of two of these at once, so "80s 90s" means either.
ALTERNATIVES = (Kind.DECADE, Kind.LANGUAGE, Kind.ARTIST, Kind.LABEL)
# What one standard deviation of each hint adds to a fit, which runs from 0 to 1.
HINTS = {"tags": 0.04, "names": 0.04, "kin": 0.06}
BEST = 20  # songs whose kin are raised too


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
    ) -> None:
        self.vocabulary = Vocabulary(songs, vectors)
        self._meaning = Meaning(songs, playlists, embed) if embed else None
        self._guesser = Guesser(self.vocabulary, playlists, self._meaning, likeness)
        self._likeness = likeness
        self._count = len(songs)

    def rank(self, text: str) -> Ranking:
        phrases, cut_short = read(text, self.vocabulary)
        phrases = self._guesser.completed(phrases)
        wanted = [phrase for phrase in phrases if not phrase.negated]
        unwanted = [phrase.clue for phrase in phrases if phrase.negated and phrase.clue]
        fit = self._fit([phrase.clue for phrase in wanted if phrase.clue])
        against = np.max([np.zeros(self._count), *(clue.fit for clue in unwanted)], axis=0)
        scores = fit - against
        if self._meaning and wanted:
            said = " ".join(map(_plainly, wanted))
            scores += HINTS["tags"] * self._meaning.of_tags(said)
            scores += HINTS["names"] * self._meaning.of_names(said)
        best = np.argsort(-scores, kind="stable")[:BEST]
        scores += HINTS["kin"] * standard(self._likeness.to(best.tolist()))
        barred = against >= FITS
        terms = list(map(_term, phrases))
        if cut_short:
            terms.append(Term("…", Kind.UNKNOWN, False, f"only {MOST_WORDS} words are read"))
        return Ranking(scores, barred, terms, _is_answered(wanted or phrases, barred))

    def _fit(self, clues: list[Clue]) -> Fit:
        needs: dict[object, Clue] = {}
        for clue in clues:
            need = clue.kind if clue.kind in ALTERNATIVES else clue.description
            needs[need] = replace(clue, fit=np.maximum(clue.fit, needs.get(need, clue).fit))
        return sum((WEIGHTS[c.kind] * c.fit for c in needs.values()), np.zeros(self._count))


def _is_answered(phrases: list[Phrase], barred: Mask) -> bool:
    """Pictures steer the ranking, but alone they are too vague to vouch for it."""
    return any(
        phrase.clue and (~barred & (phrase.negated | (phrase.clue.fit >= FITS))).any()
        for phrase in phrases
        if any(map(str.isalnum, phrase.words))
    )


def _plainly(phrase: Phrase) -> str:
    return phrase.clue.gloss if phrase.clue and phrase.clue.gloss else phrase.words


def _term(phrase: Phrase) -> Term:
    if not (clue := phrase.clue):
        return Term(phrase.words, Kind.UNKNOWN, phrase.negated, "nothing here is called that")
    lacking = "" if clue.matches else ", but this library has none"
    return Term(phrase.words, clue.kind, phrase.negated, clue.description + lacking)
