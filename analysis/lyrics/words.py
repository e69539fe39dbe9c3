"""Finds the words of a line in any script, their dictionary forms, and those worth showing."""

from functools import cache, lru_cache

import regex
import simplemma
from icu4py.breakers import WordBreaker
from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS
from stopwordsiso import stopwords

LONGEST_WORD = 30
DICTIONARIES = {"no": "nb", "hr": "hbs"}  # where the lemmatiser's code is not the detector's
# Words common in songs, for which the English dictionary gives an archaic or a mistaken form.
_CORRECTIONS = {
    **{"thinke": "think", "playe": "play", "singe": "sing", "growe": "grow", "gan": "go"},
    **{"sweare": "swear", "swinge": "swing", "mixe": "mix", "fixe": "fix", "gree": "greed"},
    **{"mak": "make", "livin": "live", "takin": "take", "bein": "be", "actin": "act"},
}

# Lists made for prose drop words that songs are about, and keep those that only fill a bar.
_TELLING = {"alone", "cry", "empty", "fire", "nobody", "nothing", "nowhere", "together"}
_FILLERS = """ain bout cause come cuz did does em get go gon gonna got gotta ima imma just know let
    like lemme make okay really right say tell thing til till tryna wanna want way"""
_ENGLISH = (ENGLISH_STOP_WORDS - _TELLING) | set(_FILLERS.split())
_SOUND = regex.compile(
    r"(?:[aeou]+h+)+|o+|h?m+h?m*|y+(?:e+a*|a+|o+|u+)h*|a+y+|he+y+|(?:h[au]+h?)+|w+h?o+a?h*"
    r"|(?:[dln]a+h?)+|doo+"
)
_SLUR = regex.compile(r"nigg(?:a|er)[hsz]?|fag(?:got)?s?")  # learned from, but not put on a page
# One letter is a word only in Chinese characters, and short runs of hiragana are endings.
_FRAGMENT = regex.compile(r"\P{Han}|\p{Hiragana}{2,3}|.*'.*")
_SPELLED = regex.compile(r"\p{L}[\p{L}\p{M}'\u200c]*")


def split_words(line: str) -> list[str]:
    """ICU has dictionaries for the scripts that are written without spaces."""
    pieces = WordBreaker(line, "und")
    return [word for word in pieces if len(word) <= LONGEST_WORD and _SPELLED.fullmatch(word)]


@lru_cache(maxsize=100_000)
def lemma(word: str, language: str) -> str:
    """In lower case; the word itself where its language has no dictionary."""
    dictionary = DICTIONARIES.get(language, language)
    if language != "de":  # there a capital tells a noun from a verb
        word = word.lower()
    if dictionary not in SUPPORTED_LANGUAGES or (language == "en" and word.endswith("n't")):
        return word.lower()
    if language == "en" and word.endswith("in") and not _is_english(word):
        word += "g" if _is_english(word + "g") else ""  # "runnin'"
    # Unpacked in full, each dictionary would take up to 400 MB.
    found = simplemma.lemmatize(word, dictionary, low_memory=True).lower()
    return _CORRECTIONS.get(found, found) if language == "en" else found


@lru_cache(maxsize=100_000)
def is_content(word: str, language: str) -> bool:
    """Whether a lemma says anything of what a song is about."""
    filler = _FRAGMENT.fullmatch(word) or _SOUND.fullmatch(word)
    return not filler and not _SLUR.fullmatch(word) and word not in _stop_words(language)


def _is_english(word: str) -> bool:
    return simplemma.is_known(word, "en", low_memory=True)


@cache
def _stop_words(language: str) -> frozenset[str]:
    """Songs in any language have lines in English."""
    own = set() if language == "en" else stopwords(language)
    return frozenset(_ENGLISH | own)
