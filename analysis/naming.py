"""Gives each playlist the true name that best tells it from the others."""

import textwrap
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import count

import numpy as np

from analysis.arrays import Labels
from analysis.descriptions import describe
from analysis.phrases import true_phrases
from analysis.profile import Profile, Profiler
from analysis.wording import listed

LONGEST_NAME = 60

# A name earns merit for the share of its playlist that it is true of, and loses it as below.
TRUTH_WEIGHT = 0.65
# For fitting another playlist as well. This is what makes siblings say how they differ.
RIVAL_WEIGHT = 0.5
# For being vague, by the logarithm of how many more songs it fits: "Boom Bap" over "Hip Hop".
VAGUENESS_WEIGHT = 0.2
# For adding "with Some Artist", which tells of few songs. It settles half of a rivalry, so it
# wins only where siblings hardly differ otherwise.
ARTIST_COST = 0.28
# For each letter beyond what a phone's playlist tile shows.
COMFORTABLE_LENGTH = 24
LETTER_COST = 0.01


@dataclass(frozen=True)
class Title:
    name: str
    description: str


def name_playlists(
    profiler: Profiler, labels: Labels, taken: Collection[str] = (), first: int | None = None
) -> list[Title]:
    """A title for each label from 0 up, or for the `first` few, which the rest only rival.

    The names differ from each other and from `taken`.
    """
    wanted = range(labels.max(initial=-1) + 1)[:first]
    profiles = [profiler.profile(np.flatnonzero(labels == label)) for label in wanted]
    offers = [
        (merit - LETTER_COST * max(len(name) - COMFORTABLE_LENGTH, 0), label, name)
        for label, profile in enumerate(profiles)
        for merit, name in _offers(profile, label, labels)
    ]
    offers.sort(key=lambda offer: -offer[0])
    best = {label: name for _, label, name in reversed(offers)}

    used = {name.strip().casefold() for name in taken}
    names: dict[int, str] = {}

    def claim(label: int, name: str) -> None:
        if label not in names and len(name) <= LONGEST_NAME and name.casefold() not in used:
            names[label] = name
            used.add(name.casefold())

    # A name that suits two playlists goes to the one that it suits better.
    for _, label, name in offers:
        claim(label, name)
    for label, profile in enumerate(profiles):
        spares = _spare_names(profile, best.get(label, ""))
        while label not in names:
            claim(label, next(spares))
    return [Title(names[label], describe(profile)) for label, profile in enumerate(profiles)]


def _offers(profile: Profile, label: int, labels: Labels) -> Iterator[tuple[float, str]]:
    """The playlist's true names, each with its merit."""
    sizes = np.bincount(labels + 1)[1:]
    artist = profile.own_artist
    for phrase in true_phrases(profile):
        trait = phrase.trait
        hits = np.bincount(labels.compress(trait.holds) + 1, minlength=len(sizes) + 1)[1:]
        shares = hits / np.maximum(sizes, 1)
        own, shares[label] = shares[label], 0
        rivalry = RIVAL_WEIGHT * min(shares.max() / own, 1) ** 2
        vagueness = VAGUENESS_WEIGHT * np.log(hits.sum() / hits[label])
        merit = TRUTH_WEIGHT * trait.share(profile.rows) - vagueness - phrase.cost
        yield merit - rivalry, trait.word
        if artist and artist not in trait.word:
            yield merit - rivalry / 2 - ARTIST_COST, f"{trait.word} with {artist}"


def _spare_names(profile: Profile, best: str) -> Iterator[str]:
    """For when nothing is true of most songs, or all that is has been taken."""
    artists = [artist.word for artist in profile.artists]
    if len(artists) > 2:
        yield listed([*artists[:2], "More"], "&")
        yield f"{artists[0]} & More"
    stem = textwrap.shorten(best, LONGEST_NAME - len(" 1000"), placeholder="") or "Mix"
    yield stem
    yield from (f"{stem} {number}" for number in count(2))
