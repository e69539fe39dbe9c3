"""Finds a sense for words that are no genre, mood, artist or the like."""

from collections.abc import Sequence
from dataclasses import replace

from analysis.finding.clues import Clue
from analysis.finding.learnt import learnt_clue
from analysis.finding.likeness import Likeness
from analysis.finding.meaning import Meaning
from analysis.finding.reading import Phrase
from analysis.finding.request import Kind
from analysis.finding.vocabulary import Vocabulary
from analysis.songwards import Songwards, Titled
from analysis.songwards.titles import telling_words, word_key
from analysis.wording import listed

SAME_TITLE = 0.5  # the share of their words that a title and a query must have in common


class Guesser:
    def __init__(
        self,
        vocabulary: Vocabulary,
        playlists: Sequence[Titled],
        meaning: Meaning | None,
        likeness: Likeness,
        songwards: Songwards,
    ) -> None:
        self._vocabulary = vocabulary
        self._playlists = [(each, set(telling_words(each.title))) for each in playlists]
        self._meaning = meaning
        self._likeness = likeness
        self._songwards = songwards

    def completed(self, phrases: list[Phrase]) -> list[Phrase]:
        return [each for phrase in phrases for each in self._guessed(phrase)]

    def _guessed(self, phrase: Phrase) -> list[Phrase]:
        """A run of words is tried whole, and then word by word."""
        if clue := phrase.clue or self._playlist(phrase.words) or self._guess(phrase.words):
            return [replace(phrase, clue=clue)]
        if len(words := telling_words(phrase.words)) < 2:
            return [phrase]
        parts = [replace(phrase, words=word, clue=self._guess(word)) for word in words]
        return parts if any(part.clue for part in parts) else [phrase]

    def _guess(self, text: str) -> Clue | None:
        if clue := self._name(text) or self._synonym(text):
            return clue
        # Songwards comes last: where a word has another sense, adding it gained nothing.
        return learnt_clue(self._songwards, text) if self._songwards.knows(text) else None

    def _playlist(self, text: str) -> Clue | None:
        words = set(telling_words(text))
        alike = [
            each
            for each, own in self._playlists
            if len(own & words) >= SAME_TITLE * len(own | words)
        ]
        if not words or not alike:
            return None
        rows = sorted({row for each in alike for row in each.rows})
        fit = 0.6 * self._likeness.to(rows).clip(0).astype(float)
        fit[rows] += 0.4
        titles = listed([f"“{each.title}”" for each in alike[:2]])
        return Clue(Kind.PLAYLIST, f"in or like {titles}", fit)

    def _name(self, text: str) -> Clue | None:
        named = self._vocabulary.names.having(word_key(text))
        return Clue(Kind.NAME, f"with “{text}” in their name", named * 1.0) if named.any() else None

    def _synonym(self, text: str) -> Clue | None:
        if not self._meaning or not (concept := self._meaning.synonym(text)):
            return None
        clue = self._vocabulary.concept(concept)
        return Clue(Kind.MEANING, f"taken as “{concept.name}”: {clue.description}", clue.fit)
