"""Guesses the language of songs from their names, their script and their tags."""

import re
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
OTHER = len(LANGUAGES)

TAG_EVIDENCE = 0.5  # less than clear titles give: "french house" is mostly sung in English
OTHER_SCRIPT_SHARE = 0.2  # artists who sing in another script still give many English titles
OTHER_DISCOUNT = 0.5  # the best of a hundred languages wins too often by chance
PRIOR_ROUNDS = 15
SURE = 0.8  # the odds from which a guess is good enough to be printed

_COLUMN = {code: column for column, code in enumerate(LANGUAGES)}
_TAG_COLUMN = {word: _COLUMN[code] for code, words in LANGUAGES.items() for word in words.split()}
_NON_LATIN_WORD = re.compile(r"[^\W\d\u0000-\u036f\u1e00-\u1eff]{2,}")


def language_odds(songs: DataFrame, artists: Labels) -> Points:
    """A row per song, a column per language. One title says little, so an artist's are pooled."""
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
    names = np.array([*(words.split()[0].title() for words in LANGUAGES.values()), ""])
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
