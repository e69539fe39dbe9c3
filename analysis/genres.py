"""Reads tags as a person would: "french filter house" is house, and it is French."""

import re
from collections.abc import Collection

from analysis.tags import clean_tags

# Families that a tag may end in, even where no song of the library carries the bare word.
FAMILIES = frozenset(
    {
        *("ambient", "blues", "classical", "country", "disco", "folk", "funk", "hip hop", "house"),
        *("indie", "jazz", "metal", "piano", "pop", "punk", "r&b", "rap", "reggae", "rock", "ska"),
        *("soul", "techno", "trance"),
    }
)
# Words for where music comes from. They qualify a genre, and are not one.
SCENES = frozenset(
    {
        *("african", "arabic", "argentine", "australian", "brazilian", "british", "canadian"),
        *("celtic", "chinese", "christian", "desi", "dutch", "finnish", "french", "german"),
        *("greek", "hindi", "indian", "irish", "italian", "japanese", "korean", "latin"),
        *("mexican", "nigerian", "norwegian", "polish", "punjabi", "russian", "scottish"),
        *("spanish", "swedish", "tamil", "telugu", "turkish", "uk"),
    }
)
SPELLINGS = {
    "hip hop": re.compile(r"\bhip-?hop\b"),
    "trip hop": re.compile(r"\btrip-?hop\b"),
    "r&b": re.compile(r"\b(rnb|r'n'b|r and b)\b"),
    "drum and bass": re.compile(r"\b(dnb|drum ?(&|'?n'?) ?bass)\b"),
    "synthpop": re.compile(r"\bsynth[- ]pop\b"),
}
# Good evidence for grouping songs, but nobody would call a playlist by them.
UNSPOKEN = re.compile(
    r"""album\ rock | mellow\ gold | permanent\ wave | urban\ contemporary | pop\ dance
    | (fe)?male(\ vocal\w*)? | vocal(ist)?s? | singer | composer | producer | english
    | american? | usa? | united\ (states|kingdom)""",
    re.VERBOSE,
)


def spoken_tag(tag: str) -> str:
    """The tag in its usual spelling, or "" if it is no word for a kind of music."""
    tag = "".join(clean_tags([tag]))
    for usual, variants in SPELLINGS.items():
        tag = variants.sub(usual, tag)
    return "" if UNSPOKEN.fullmatch(tag) else tag


def implied_genres(tag: str, vocabulary: Collection[str]) -> list[str]:
    """The spoken tag itself, the broader genres that it ends in, and its scene."""
    words = tag.split()
    endings = (" ".join(words[start:]) for start in range(1, len(words)))
    broader = [ending for ending in endings if ending in vocabulary or ending in FAMILIES]
    scene = [word for word in words[:1] if word in SCENES]
    return list(dict.fromkeys([tag, *broader, *scene])) if tag else []
