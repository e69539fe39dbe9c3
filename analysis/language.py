"""Tells the language of songs from their lyrics, or guesses it from their names and tags."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray
from pandas import DataFrame
from py3langid.langid import MODEL_FILE, LanguageIdentifier

from analysis.arrays import Labels, Points, group_means
from analysis.text import plain_name

# The languages told apart, each with its name and the other words by which a tag points to it. The
# detector knows a hundred more, but picks those mostly for romanised titles, so they count as one.
LANGUAGES = {
    "en": "english",
    "es": "spanish español latin latino mexican mexicano argentino chilean colombian reggaeton",
    "pt": "portuguese brazilian brasileiro mpb sertanejo fado",
    "fr": "french français francais chanson québécois",
    "de": "german deutsch deutschrap austrian schlager",
    "it": "italian italiano italiana",
    "nl": "dutch nederpop",
    "sv": "swedish",
    "no": "norwegian",
    "da": "danish",
    "fi": "finnish",
    "is": "icelandic",
    "pl": "polish",
    "cs": "czech",
    "hu": "hungarian",
    "ro": "romanian",
    "hr": "croatian serbian bosnian",
    "ru": "russian",
    "uk": "ukrainian",
    "el": "greek",
    "tr": "turkish",
    "he": "hebrew israeli",
    "ar": "arabic arab egyptian lebanese",
    "fa": "persian iranian",
    "hi": "hindi bollywood filmi desi indian",
    "pa": "punjabi bhangra",
    "bn": "bengali bangla",
    "ta": "tamil",
    "te": "telugu",
    "th": "thai",
    "vi": "vietnamese v-pop",
    "id": "indonesian",
    "tl": "filipino tagalog pinoy opm",
    "zh": "chinese mandopop cantopop c-pop taiwanese",
    "ja": "japanese j-pop j-rock anime",
    "ko": "korean k-pop k-rock",
}
# Short titles are often taken for these close relatives.
RELATIVES = {"pcm": "en", "nn": "no", "ms": "id", "sr": "hr", "bs": "hr", "wuu": "zh", "yue": "zh"}
OTHER_SCRIPTS = "ru uk el he ar fa hi pa bn ta te th zh ja ko"  # the languages not in Latin letters
OTHER = len(LANGUAGES)
NO_LANGUAGE = "zxx"

TAG_EVIDENCE = 0.5  # less than clear titles give: "french house" is mostly sung in English
OTHER_SCRIPT_SHARE = 0.2  # artists who sing in another script still use much English
OTHER_DISCOUNT = 0.5  # the best of a hundred languages wins too often by chance
PRIOR_ROUNDS = 15
LEAST_LEAD = 0.5  # the detector's odds are far lower for "la la la", and near 1 for a verse
SURE = 0.8  # the odds from which a guess is good enough to be printed

_COLUMN = {code: column for column, code in enumerate(LANGUAGES)}
_SCRIPT_COLUMNS = [_COLUMN[code] for code in OTHER_SCRIPTS.split()]
_TAG_COLUMN = {word: _COLUMN[code] for code, words in LANGUAGES.items() for word in words.split()}
_LATIN = re.compile("[A-Za-z]+")
_NON_LATIN_WORD = re.compile(r"[^\W\d\u0000-\u036f\u1e00-\u1eff]{2,}")


def language_odds(songs: DataFrame, artists: Labels, sung: Sequence[str] = ()) -> Points:
    """A row per song, a column per language. `sung` holds the code of each one's lyrics, or ""."""
    odds = _guessed(songs, artists)
    scripted = np.isin(odds.argmax(axis=1), _SCRIPT_COLUMNS)
    # Romanised lyrics pass for some rare language, and there the guess is the better of the two.
    rows = np.flatnonzero(
        [code in _COLUMN or bool(code and not scripted[row]) for row, code in enumerate(sung)]
    )
    odds[rows] = np.eye(OTHER + 1)[[_COLUMN.get(sung[row], OTHER) for row in rows.tolist()]]
    # An artist's other songs are likelier to be in that language than their titles can show,
    # unless a title is in another script.
    plain = np.array([not _NON_LATIN_WORD.search(plain_name(title)) for title in songs.title], bool)
    heard = np.isin(artists, artists[rows]) & plain
    heard[rows] = False
    odds[heard] = group_means(odds[rows], artists[rows], len(songs))[artists[heard]]
    return odds


def text_language(lines: Sequence[str]) -> str:
    """The code of the language that these lines are in, or "" where it is in doubt."""
    scripted = [_LATIN.sub("", line) for line in lines if _NON_LATIN_WORD.search(line)]
    telling = scripted if len(scripted) >= OTHER_SCRIPT_SHARE * len(lines) else lines
    chances: Counter[str] = Counter()
    for code, chance in _detector().rank(" ".join(telling).lower()):
        chances[RELATIVES.get(code, code)] += chance
    code, chance = chances.most_common(1)[0]
    return code if chance >= LEAST_LEAD and code != NO_LANGUAGE else ""


def language_name(code: str) -> str:
    """In English, or "" unless it is one of those told apart."""
    return LANGUAGES.get(code, "").partition(" ")[0].title()


def _guessed(songs: DataFrame, artists: Labels) -> Points:
    """One title says little, so an artist's are pooled."""
    count = artists.max(initial=-1) + 1
    names: list[dict[str, None]] = [{} for _ in range(count)]
    tagged = np.zeros((len(songs), OTHER + 1), np.float32)
    rows = zip(artists, songs.title, songs.album, songs.genres, strict=True)
    for row, (artist, title, album, tags) in enumerate(rows):
        names[artist] |= dict.fromkeys(plain_name(name).lower() for name in (title, album) if name)
        words = " ".join(tags).split()
        tagged[row, [_TAG_COLUMN[word] for word in words if word in _TAG_COLUMN]] = TAG_EVIDENCE
    evidence = group_means(tagged, artists, count)
    for artist, each in enumerate(names):
        evidence[artist] += _detect(list(each))
    return np.asarray(_weighed_by_library(evidence)[artists])


def language_names(odds: NDArray[np.floating]) -> list[str]:
    """Each song's language in English, or "" where it is in doubt."""
    names = np.array([*map(language_name, LANGUAGES), ""])
    return list(np.where(odds.max(axis=1) >= SURE, names[odds.argmax(axis=1)], "").tolist())


def _detect(names: list[str]) -> Points:
    scripted = [" ".join(words) for name in names if (words := _NON_LATIN_WORD.findall(name))]
    telling = scripted if len(scripted) >= OTHER_SCRIPT_SHARE * len(names) else names
    odds = np.zeros(OTHER + 1, np.float32)
    for code, chance in reversed(_detector().rank(" ".join(telling))):  # the likeliest is kept
        odds[_COLUMN.get(RELATIVES.get(code, code), OTHER)] = chance
    odds[OTHER] *= OTHER_DISCOUNT
    return odds


def _weighed_by_library(evidence: Points) -> Points:
    """Doubtful artists go to the languages that the library clearly has."""
    # The detector is modest about short texts; squaring lets a clear lead beat the majority.
    likelihood = evidence.astype(float) ** 2 + 1e-12
    odds = likelihood
    for _ in range(PRIOR_ROUNDS):
        odds = likelihood * odds.sum(axis=0)
        odds /= odds.sum(axis=1, keepdims=True)
    return np.asarray(odds, np.float32)


@cache
def _detector() -> LanguageIdentifier:
    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
