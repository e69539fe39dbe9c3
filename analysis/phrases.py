"""Every name that would be true of most of a playlist: [mood] [era] [scene] subject."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations

import numpy as np

from analysis.arrays import Rows
from analysis.genres import FAMILIES, SCENES
from analysis.profile import Profile
from analysis.traits import MOODS, MOST, Trait, any_of
from analysis.wording import title_case

# What each part of a name costs, in naming's merit: a part has to set the playlist apart by this
# much to be worth reading.
MOOD_COST = 0.07
ERA_COST = 0.03
DOUBLE_ERA_COST = 0.1
FURTHER_SUBJECT_COST = 0.19
# "Rock" says less than "Yacht Rock", even in a library that has no other rock.
FAMILY_COST = 0.2
NO_SUBJECT_COST = 0.6
# "Mix" is padding, and doubly so after an era, which tells nothing of the sound.
MIX_COST = 0.12
# Each subject of "Funk & Soul" has to bring this share of songs that the others do not.
OWN_SHARE = 0.12
# Among hundreds of blends some scrape past the bar by chance, so theirs is higher.
BLEND_MARGIN = 0.07
# Only the most telling blends are tried with moods and eras, which keeps naming quick.
BLENDS_KEPT = 6
# A playlist is called after its artists only if little of it is by anyone else.
ARTIST_SHARE = 0.7


@dataclass(frozen=True)
class Phrase:
    trait: Trait
    cost: float


def true_phrases(profile: Profile) -> list[Phrase]:
    genres = [_titled(genre) for genre in profile.genres]
    scenes = [Phrase(_titled(scene), 0) for scene in profile.scenes]
    eras = [Phrase(era, DOUBLE_ERA_COST if "&" in era.word else ERA_COST) for era in profile.eras]
    moods = [Phrase(mood, MOOD_COST) for mood in profile.moods]

    subjects = _subjects(genres, profile.rows, MOST)
    subjects += _subjects(profile.artists, profile.rows, ARTIST_SHARE)
    subjects += [_worded(scene, "{} Mix", FAMILY_COST + MIX_COST) for scene in scenes]
    named = _qualify(subjects, [scenes, eras, moods], profile.rows)
    return named + _without_subject(eras, moods, profile.rows)


def _subjects(traits: Sequence[Trait], rows: Rows, least_share: float) -> list[Phrase]:
    """The traits that cover the playlist alone, and those that do so in twos and threes."""
    alone = [_subject([trait]) for trait in traits if trait.share(rows) > least_share]
    blends = [
        blend
        for blend in _blends(traits, rows)
        if blend.trait.share(rows) > least_share + BLEND_MARGIN
    ]
    blends.sort(key=lambda blend: blend.cost - blend.trait.overlap(rows))
    return alone + blends[:BLENDS_KEPT]


def _blends(traits: Sequence[Trait], rows: Rows) -> Iterator[Phrase]:
    holds = np.array([trait.holds[rows] for trait in traits])
    for size in (2, 3):
        groups = np.array(list(combinations(range(len(traits)), size)))
        if not len(groups):
            return
        only_one = holds[groups].sum(axis=1, keepdims=True, dtype=np.int8) == 1
        own_shares = (holds[groups] & only_one).mean(axis=2)
        for group in groups[own_shares.min(axis=1) >= OWN_SHARE]:
            yield _subject([traits[i] for i in group])


def _subject(parts: list[Trait]) -> Phrase:
    families = sum(part.word.lower() in FAMILIES for part in parts) / len(parts)
    return Phrase(any_of(parts), FAMILY_COST * families + FURTHER_SUBJECT_COST * (len(parts) - 1))


def _without_subject(eras: list[Phrase], moods: list[Phrase], rows: Rows) -> list[Phrase]:
    """For playlists that no genre or artist covers: "Mellow 70s", "Quiet & Acoustic"."""
    decades = [era for era in eras if era.trait.word.endswith("0s")]
    nouns = [_worded(mood, "{}s") for mood in moods if mood.trait.word == "Instrumental"]
    moods = [mood for mood in moods if mood.trait.word != "Instrumental"]
    phrases = [
        *_qualify(nouns, [eras, moods], rows),
        *(_both(mood, decade) for mood in moods for decade in decades),
        *(
            _both(_worded(first, "{} &"), second)
            for first, second in combinations(moods, 2)
            if MOODS[first.trait.word].keys().isdisjoint(MOODS[second.trait.word])
        ),
        *(_worded(mood, "{} Mix", MIX_COST) for mood in moods),
        *(_worded(era, "{} Mix", 2 * MIX_COST) for era in eras),
    ]
    return [
        replace(phrase, cost=phrase.cost + NO_SUBJECT_COST)
        for phrase in phrases
        if phrase.trait.share(rows) > MOST
    ]


def _qualify(phrases: list[Phrase], kinds: list[list[Phrase]], rows: Rows) -> list[Phrase]:
    """The phrases, and each with at most one qualifier of each kind before it."""
    for qualifiers in kinds:
        longer = [
            _both(qualifier, phrase)
            for phrase in phrases
            for qualifier in qualifiers
            if not _repeats(qualifier.trait.word, phrase.trait.word)
        ]
        phrases = phrases + [phrase for phrase in longer if phrase.trait.share(rows) > MOST]
    return phrases


def _repeats(qualifier: str, phrase: str) -> bool:
    """As in "Dark Darkwave" or "Desi Punjabi Pop"."""
    qualifier, phrase = qualifier.lower(), phrase.lower()
    return qualifier in phrase or (qualifier in SCENES and not SCENES.isdisjoint(phrase.split()))


def _both(first: Phrase, second: Phrase) -> Phrase:
    a, b = first.trait, second.trait
    both = Trait(f"{a.word} {b.word}", a.holds & b.holds, a.known & b.known)
    return Phrase(both, first.cost + second.cost)


def _worded(phrase: Phrase, pattern: str, cost: float = 0) -> Phrase:
    return Phrase(replace(phrase.trait, word=pattern.format(phrase.trait.word)), phrase.cost + cost)


def _titled(trait: Trait) -> Trait:
    return replace(trait, word=title_case(trait.word))
