"""Playlists with titles, and the words in a title."""

import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

# They join the words that describe music, and describe none themselves.
FILLERS = frozenset(
    """a about all am an and any anything are as at be by can could de del do el en find for from
    give i i'm id im in into is it its just la like list los make me mix mixes music musica musik
    musique my of on or our play playlist playlists please pt really some something song songs
    stuff that the this to track tracks tunes very vibe vibes vol want we when while with y you
    your""".replace("'", "").split()
)
# A word keeps "&" within it, for "r&b"; any other symbol is a word only if it is a picture.
_WORD = re.compile(r"[\w\u0900-\u0eff]+(?:&\w+)?|[\u2600-\u27bf\U0001f300-\U0001faff]")
_UNSPOKEN = re.compile("['’`´\u0300-\u036f\U0001f3fb-\U0001f3ff]")  # and accents, and skin tones


class Titled(NamedTuple):
    title: str
    rows: Sequence[int]


def split_words(text: str) -> list[str]:
    """In lower case and without accents, so that "Español" and "espanol" are one word."""
    bare = _UNSPOKEN.sub("", unicodedata.normalize("NFKD", text.replace("´", "")).casefold())
    return _WORD.findall(unicodedata.normalize("NFC", bare).replace("_", " "))


def telling_words(text: str) -> list[str]:
    return [word for word in dict.fromkeys(split_words(text)) if word not in FILLERS]


def word_key(text: str) -> str:
    """What "Hip-Hop", "hip hop" and "hiphop" have in common."""
    return "".join(split_words(text))
