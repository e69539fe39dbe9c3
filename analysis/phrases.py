"""Every name that would be true of most of a playlist: [mood] [era] [scene] subject [language]."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations

import numpy as np

from analysis.arrays import Rows
from analysis.genres import FAMILIES, SCENES
from analysis.profile import Profile
from analysis.traits import MODERN, MODERN_SINCE, MOODS, MOST, OLDIES, Trait, any_of
from analysis.wording import title_case

# What each part of a name costs, in naming's merit: a part has to set the playlist apart by this
# much to be worth reading.
MOOD_COST = 0.07
ERA_COST = 0.03
WIDE_ERA_COST = 0.1
LANGUAGE_COST = 0.03
SECOND_SUBJECT_COST = 0.17
# "Rock" says less than "Yacht Rock", even in a library that has no other rock.
FAMILY_COST = 0.2
NO_SUBJECT_COST = 0.6
# For "Mix" or "& More", which only make a name of a lone adjective.
PADDING_COST = 0.16
# Each subject of "Funk & Soul" has to bring this share of songs that the others do not.
OWN_SHARE = 0.09
# Among many blends some scrape past the bar by chance, so theirs is higher.
BLEND_MARGIN = 0.03
# Only the most telling blends are tried with moods and eras, which keeps naming quick.
BLENDS_KEPT = 6
# A playlist is called after its artists only if little of it is by anyone else.
ARTIST_SHARE = 0.7
# The moods that can stand in for a genre.
NOUNS = {"Instrumental": "Instrumentals", "Groovy": "Grooves"}
# With no other word, these say next to nothing.
BARE = {"Electronic", "House", "Indie", "Pop", "Rock", *NOUNS.values(), OLDIES}
BARE_COST = 0.16


@dataclass(frozen=True)
class Phrase:
    trait: Trait
    cost: float


def true_phrases(profile: Profile) -> list[Phrase]:
    genres = [_titled(genre) for genre in profile.genres]
    scenes = [Phrase(_titled(scene), 0) for scene in profile.scenes]
    eras = [Phrase(era, _era_cost(era.word)) for era in profile.eras]
    moods = [Phrase(mood, MOOD_COST) for mood in profile.moods]

    subjects = _subjects(genres, profile.rows, MOST, _genre_blend)
    subjects += _subjects(profile.artists, profile.rows, ARTIST_SHARE, any_of)
    subjects += [_worded(scene, "{} Mix", FAMILY_COST + PADDING_COST) for scene in scenes]
    dates = [era for era in eras if era.trait.word != OLDIES]
    named = _qualify(subjects, [scenes, dates, moods], profile.rows)
    phrases = named + _in_language(named, moods, profile) + _without_subject(eras, moods, profile)
    return [Phrase(p.trait, p.cost + BARE_COST) if p.trait.word in BARE else p for p in phrases]


def _era_cost(era: str) -> float:
    return WIDE_ERA_COST if "&" in era or era == MODERN else ERA_COST


def _subjects(
    traits: list[Trait], rows: Rows, least_share: float, join: Callable[[list[Trait]], Trait | None]
) -> list[Phrase]:
    """The traits that cover the playlist alone, and the best pairs that do so together."""
    alone = [
        Phrase(trait, _family_cost(trait)) for trait in traits if trait.share(rows) > least_share
    ]
    blends = [
        Phrase(blend, _blend_cost(pair))
        for pair in _pairs(traits, rows)
        if (blend := join(pair)) and blend.share(rows) > least_share + BLEND_MARGIN
    ]
    blends.sort(key=lambda blend: blend.cost - blend.trait.overlap(rows))
    return alone + blends[:BLENDS_KEPT]


def _family_cost(trait: Trait) -> float:
    return FAMILY_COST * (trait.word.lower() in FAMILIES)


def _blend_cost(pair: list[Trait]) -> float:
    bare = sum(trait.word in BARE for trait in pair) / len(pair)
    return SECOND_SUBJECT_COST + _family_cost(pair[0]) + BARE_COST * bare


def _pairs(traits: Sequence[Trait], rows: Rows) -> Iterator[list[Trait]]:
    holds = np.array([trait.holds[rows] for trait in traits], np.float32, ndmin=2)
    alone = holds @ (1 - holds).T
    for first, second in combinations(range(len(traits)), 2):
        if min(alone[first, second], alone[second, first]) >= OWN_SHARE * len(rows):
            yield [traits[first], traits[second]]


def _genre_blend(pair: list[Trait]) -> Trait | None:
    """Only equals read well together: not "Rock & Quiet Storm", or "Grunge & Irish Rock"."""
    first, second = (trait.word.split() for trait in pair)
    scenes = [SCENES.intersection([words[0].lower()]) for words in (first, second)]
    if _family_cost(pair[0]) != _family_cost(pair[1]) or scenes[0] != scenes[1]:
        return None
    # A word that both have is said once: "German Rap & Pop", "Deep & Tech House".
    if scenes[0]:
        second = second[1:]
    elif first[-1] == second[-1] and len(first) == len(second) == 2:
        first = first[:-1]
    return any_of([replace(pair[0], word=" ".join(first)), replace(pair[1], word=" ".join(second))])


def _in_language(named: list[Phrase], moods: list[Phrase], profile: Profile) -> list[Phrase]:
    """As in "Rock in Spanish", since "Spanish Rock" would be from Spain."""
    if not (language := profile.language):
        return []
    sung = Phrase(replace(language, word=f"in {language.word}"), LANGUAGE_COST)
    songs = _qualify([_worded(sung, "Songs {}", FAMILY_COST + PADDING_COST)], [moods], profile.rows)
    return songs + _true(
        [
            _both(phrase, sung)
            for phrase in named
            if SCENES.isdisjoint(phrase.trait.word.lower().split())
            and language.word not in phrase.trait.word
        ],
        profile.rows,
    )


def _without_subject(eras: list[Phrase], moods: list[Phrase], profile: Profile) -> list[Phrase]:
    """For playlists that no genre or artist covers: "Mellow 70s", "Quiet & Acoustic"."""
    decades = [era for era in eras if era.trait.word.endswith("0s")]
    one_decade = any("&" not in decade.trait.word for decade in decades)
    oldies = [era for era in eras if era.trait.word == OLDIES and not one_decade]
    nouns = [_worded(mood, NOUNS[mood.trait.word]) for mood in moods if mood.trait.word in NOUNS]
    adjectives = [mood for mood in moods if mood.trait.word not in NOUNS]
    padding = f": {profile.own_artist} & More" if profile.own_artist else " Mix"
    phrases = [
        *_qualify(nouns, [decades, moods], profile.rows),
        *_qualify(oldies, [moods], profile.rows),
        *(_both(mood, decade) for mood in adjectives for decade in decades),
        *(
            _both(_worded(first, "{} &"), second)
            for first, second in combinations(adjectives, 2)
            if MOODS[first.trait.word].keys().isdisjoint(MOODS[second.trait.word])
        ),
        *(_worded(mood, "{}" + padding, PADDING_COST) for mood in adjectives),
        # Most of a library is recent, so a recent decade alone tells nothing.
        *(
            _worded(decade, "{} Mix", 2 * PADDING_COST)
            for decade in decades
            if not decade.trait.holds[profile.rows][profile.years >= MODERN_SINCE].any()
        ),
    ]
    return [_worded(phrase, "{}", NO_SUBJECT_COST) for phrase in _true(phrases, profile.rows)]


def _true(phrases: list[Phrase], rows: Rows) -> list[Phrase]:
    return [phrase for phrase in phrases if phrase.trait.share(rows) > MOST]


def _qualify(phrases: list[Phrase], kinds: list[list[Phrase]], rows: Rows) -> list[Phrase]:
    """The phrases, and each with at most one qualifier of each kind before it."""
    for qualifiers in kinds:
        longer = [
            _both(qualifier, phrase)
            for phrase in phrases
            for qualifier in qualifiers
            if not _repeats(qualifier.trait.word, phrase.trait.word)
        ]
        phrases = phrases + _true(longer, rows)
    return phrases


def _repeats(qualifier: str, phrase: str) -> bool:
    """As in "Dark Darkwave", "Groovy Grooves" or "Desi Punjabi Pop"."""
    qualifier, phrase = NOUNS.get(qualifier, qualifier).lower().removesuffix("s"), phrase.lower()
    return qualifier in phrase or (qualifier in SCENES and not SCENES.isdisjoint(phrase.split()))


def _both(first: Phrase, second: Phrase) -> Phrase:
    a, b = first.trait, second.trait
    both = Trait(f"{a.word} {b.word}", a.holds & b.holds, a.known & b.known)
    return Phrase(both, first.cost + second.cost)


def _worded(phrase: Phrase, pattern: str, cost: float = 0) -> Phrase:
    word = pattern.replace("{}", phrase.trait.word, 1)  # an artist's name may hold braces
    return Phrase(Trait(word, phrase.trait.holds, phrase.trait.known), phrase.cost + cost)


def _titled(trait: Trait) -> Trait:
    return replace(trait, word=title_case(trait.word))
