"""What Songwards makes of a query's words."""

import numpy as np
from scipy.special import logit

from analysis.finding.clues import Clue, Fit, standard
from analysis.finding.reading import Phrase
from analysis.finding.request import Kind
from analysis.songwards import Songwards
from analysis.songwards.titles import telling_words
from analysis.wording import listed

SURE = 1e-4  # nearer to 0 or 1 than this, a probability's log odds would overflow


class Learnt:
    def __init__(self, songwards: Songwards) -> None:
        self._songwards = songwards

    def clue(self, text: str) -> Clue | None:
        """The fit is the probability that the words describe the song."""
        if not (words := self._known(text)):
            return None
        fit = np.mean([self._songwards.chances(word) for word in words], axis=0)
        said = listed([f"“{word}”" for word in words])
        return Clue(Kind.LEARNT, f"like songs that playlists or tags call {said}", fit)

    def hint(self, phrases: list[Phrase]) -> Fit | float:
        """The mean standard score over the words that it knows, or 0 if it knows none."""
        words = [
            word
            for phrase in phrases
            for word in self._known(phrase.words) or self._known(phrase.plainly)
        ]
        odds = [logit(self._songwards.chances(word).clip(SURE, 1 - SURE)) for word in words]
        return np.mean(list(map(standard, odds)), axis=0) if odds else 0.0

    def _known(self, text: str) -> list[str]:
        if self._songwards.knows(text):
            return [text]
        return list(filter(self._songwards.knows, telling_words(text)))
