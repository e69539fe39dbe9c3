"""What Songwards makes of a query's words."""

import numpy as np

from analysis.finding.clues import Clue
from analysis.finding.request import Kind
from analysis.songwards import Songwards
from analysis.songwards.titles import telling_words
from analysis.wording import listed


def learnt_clue(songwards: Songwards, text: str) -> Clue | None:
    """The fit is the probability that the phrase, or else its words, describe the song."""
    words = [text] if songwards.knows(text) else list(filter(songwards.knows, telling_words(text)))
    if not words:
        return None
    fit = np.mean([songwards.chances(word) for word in words], axis=0)
    said = listed([f"“{word}”" for word in words])
    return Clue(Kind.LEARNT, f"like songs that playlists or tags call {said}", fit)
