"""Every name that would be true of most of a playlist: [mood] [era] [scene] subject."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from analysis.arrays import Rows
from analysis.profile import CLEARLY_MOST, MOST, Profile
from analysis.traits import Trait
from analysis.wording import listed, plain, title_case

# What each part of a name costs, on the scale of naming's merit: a part has to set the playlist
# apart by this much to be worth reading.
MOOD_COST = 0.16
ERA_COST = 0.08
SCENE_COST = 0.02
SECOND_SUBJECT_COST = 0.2
NO_SUBJECT_COST = 0.55
# Each subject of "Funk & Soul" has to bring this share of songs that the others do not.
OWN_SHARE = 0.14
# Only the likeliest subjects are combined with moods and eras, which keeps naming quick.
SUBJECTS_COMBINED = 6
# A playlist is called after an artist only if little of it is by anyone else.
ARTIST_SHARE = 0.7


@dataclass(frozen=True)
class Phrase:
    trait: Trait
    cost: float


def true_phrases(profile: Profile) -> list[Phrase]:
    rows = profile.rows
    subjects = [*_genre_subjects(profile), *_artist_subjects(profile)]
    anything = np.ones(profile.library_size, dtype=bool)
    phrases = [*subjects, Phrase(Trait("", anything, anything), NO_SUBJECT_COST)]
    for qualifiers, cost in (
        ([_titled(scene) for scene in profile.scenes], SCENE_COST),
        (profile.eras, ERA_COST),
        (profile.moods, MOOD_COST),
    ):
        longer = [
            _qualified(phrase, qualifier, cost)
            for phrase in phrases
            for qualifier in qualifiers
            if _reads_well(qualifier.word, phrase.trait.word)
        ]
        phrases += [phrase for phrase in longer if phrase.trait.share(rows) > MOST]
    return [phrase for phrase in phrases if phrase.trait.word]


def _genre_subjects(profile: Profile) -> list[Phrase]:
    genres = [_titled(genre) for genre in profile.genres]
    singles = [Phrase(genre, 0) for genre in genres if genre.share(profile.rows) > MOST]
    blends = list(_blends(genres, profile.rows, CLEARLY_MOST))
    blends.sort(key=lambda blend: blend.cost - blend.trait.share(profile.rows))
    return singles + blends[:SUBJECTS_COMBINED]


def _artist_subjects(profile: Profile) -> list[Phrase]:
    artists = [Trait(plain(artist.word), artist.holds, artist.known) for artist in profile.artists]
    singles = [
        Phrase(artist, 0) for artist in artists if artist.share(profile.rows) >= ARTIST_SHARE
    ]
    return singles + list(_blends(artists, profile.rows, ARTIST_SHARE))


def _blends(traits: Sequence[Trait], rows: Rows, least_share: float) -> Iterator[Phrase]:
    """Pairs that cover the playlist between them."""
    if not traits:
        return
    holds = np.array([trait.holds[rows] for trait in traits], dtype=np.float32)
    without = holds @ (1 - holds.T) / len(rows)
    for i, j in combinations(range(len(traits)), 2):
        if min(without[i, j], without[j, i]) >= OWN_SHARE:
            first, second = traits[i], traits[j]
            blend = Trait(_joined(first.word, second.word), first.holds | second.holds, first.known)
            if blend.share(rows) >= least_share:
                yield Phrase(blend, SECOND_SUBJECT_COST)


def _joined(first: str, second: str) -> str:
    return listed([first, second], "and" if "&" in first + second else "&")


def _titled(trait: Trait) -> Trait:
    return Trait(plain(title_case(trait.word)), trait.holds, trait.known)


def _reads_well(qualifier: str, phrase: str) -> bool:
    return not set(qualifier.split()) & set(phrase.split())


def _qualified(phrase: Phrase, qualifier: Trait, cost: float) -> Phrase:
    trait = phrase.trait
    word = f"{qualifier.word} {trait.word or 'Mix'}"
    both = Trait(word, trait.holds & qualifier.holds, trait.known & qualifier.known)
    return Phrase(both, phrase.cost + cost)
