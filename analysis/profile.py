"""What most songs of a playlist have in common: the material for its name and description."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from analysis.arrays import Rows
from analysis.genres import SCENES
from analysis.traits import (
    MOST,
    Trait,
    artist_words,
    era_traits,
    genre_words,
    language_words,
    mood_traits,
    release_years,
)

GENRES_CONSIDERED = 14
LANGUAGES_CONSIDERED = 12
ARTISTS_CONSIDERED = 4
ARTIST_SONGS = 3  # the fewest by which an artist can stand for a playlist


@dataclass(frozen=True)
class Profile:
    """Genres and artists are the commonest. The other traits hold for most songs."""

    rows: Rows
    years: NDArray[np.float64]
    genres: list[Trait]
    artists: list[Trait]
    scenes: list[Trait]
    moods: list[Trait]
    eras: list[Trait]
    language: Trait | None  # never the library's main one, which goes without saying

    @cached_property
    def own_artist(self) -> str:
        """The commonest artist that has most of their songs in this playlist, if any."""
        for artist in self.artists:
            here = artist.holds[self.rows].sum()
            if here >= ARTIST_SONGS and here > MOST * artist.holds.sum():
                return artist.word
        return ""


class Profiler:
    """Indexes a library's words once, for any number of playlists.

    `languages` has each song's language, as `Vectors.languages` gives it.
    """

    def __init__(self, songs: pd.DataFrame, languages: Sequence[str] = ()) -> None:
        self._genres, self._artists = genre_words(songs), artist_words(songs)
        self._years = release_years(songs)
        self._moods, self._eras = mood_traits(songs), era_traits(self._years)
        spoken = language_words(songs, languages)
        self._foreign = spoken.commonest(np.arange(len(songs)), LANGUAGES_CONSIDERED)[1:]

    def profile(self, rows: Rows) -> Profile:
        tags = self._genres.commonest(rows, GENRES_CONSIDERED)
        return Profile(
            rows=rows,
            years=self._years[rows],
            genres=[tag for tag in tags if tag.word not in SCENES],
            artists=self._artists.commonest(rows, ARTISTS_CONSIDERED),
            scenes=_prevailing([tag for tag in tags if tag.word in SCENES], rows),
            moods=_prevailing(self._moods, rows),
            eras=_prevailing(self._eras, rows),
            language=next(iter(_prevailing(self._foreign, rows)), None),
        )


def _prevailing(traits: list[Trait], rows: Rows) -> list[Trait]:
    return [trait for trait in traits if trait.share(rows) > MOST]
