"""Words that are sure to work on a library."""

import numpy as np

from analysis.finding.vocabulary import Vocabulary
from analysis.traits import era_traits, mood_traits, release_years

GENRES = 3


def suggest(vocabulary: Vocabulary) -> list[str]:
    """Its commonest genres, mood, era and artist."""
    songs = vocabulary.songs
    everything = np.arange(len(songs))
    words = [trait.word for trait in vocabulary.genre_words.commonest(everything, GENRES)]
    decades = [trait for trait in era_traits(release_years(songs)) if trait.word[:-1].isdigit()]
    for traits in (mood_traits(songs), decades):
        found = [trait for trait in traits if trait.holds.any()]
        if found:
            words.append(max(found, key=lambda trait: int(trait.holds.sum())).word.lower())
    return words + [f"by {name}" for name in vocabulary.artists.commonest(1)]
