"""Gives each playlist the true name that best tells it from the others."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import chain, count

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from analysis.descriptions import describe
from analysis.phrases import Phrase, true_phrases
from analysis.profile import Profile, profile_playlists
from analysis.wording import listed, plain

LONGEST_NAME = 60

# A name's merit is the share of its playlist that it is true of, less these.
# For fitting another playlist as well: this is what makes siblings say how they differ.
RIVAL_WEIGHT = 0.5
# For being vague, per e-fold of songs elsewhere that it is true of: "Boom Bap" over "Hip Hop".
VAGUENESS_WEIGHT = 0.12
# Per letter beyond what fits on a phone's playlist tile.
COMFORTABLE_LENGTH = 22
LETTER_COST = 0.012


@dataclass(frozen=True)
class Title:
    name: str
    description: str


def name_playlists(
    songs: pd.DataFrame, labels: NDArray[np.integer], taken: Collection[str] = ()
) -> list[Title]:
    """A title for each label from 0 up. Names differ from each other and from `taken`."""
    sizes = np.bincount(labels + 1, minlength=1)[1:]
    profiles = profile_playlists(songs, [np.flatnonzero(labels == i) for i in range(len(sizes))])
    offers = [
        (_merit(phrase, label, profile, labels, sizes), label, phrase.trait.word)
        for label, profile in enumerate(profiles)
        for phrase in true_phrases(profile)
    ]
    offers.sort(key=lambda offer: -offer[0])

    used = {name.strip().casefold() for name in taken}
    names: dict[int, str] = {}

    def claim(label: int, name: str) -> None:
        if label not in names and len(name) <= LONGEST_NAME and name.casefold() not in used:
            names[label] = name
            used.add(name.casefold())

    for _, label, name in offers:
        claim(label, name)
    for label, profile in enumerate(profiles):
        spares = _spare_names(profile)
        while label not in names:
            claim(label, next(spares))
    return [Title(names[label], describe(profile)) for label, profile in enumerate(profiles)]


def _merit(
    phrase: Phrase,
    label: int,
    profile: Profile,
    labels: NDArray[np.integer],
    sizes: NDArray[np.integer],
) -> float:
    hits = np.bincount(labels[phrase.trait.holds] + 1, minlength=len(sizes) + 1)[1:]
    shares = hits / np.maximum(sizes, 1)
    own = shares[label]
    shares[label] = 0
    return float(
        phrase.trait.share(profile.rows)
        - RIVAL_WEIGHT * min(shares.max() / own, 1.2)
        - VAGUENESS_WEIGHT * np.log(hits.sum() / hits[label])
        - LETTER_COST * max(len(phrase.trait.word) - COMFORTABLE_LENGTH, 0)
        - phrase.cost
    )


def _spare_names(profile: Profile) -> Iterator[str]:
    artists = [plain(artist.word) for artist in profile.artists]
    led = (listed([*artists[:n], "More"], "&") for n in (2, 1, 3) if artists)
    return chain(led, ["Mix"], (f"Mix {number}" for number in count(2)))
