"""Reads tags as a person would: "french filter house" is house, and it is French."""

import re
from collections.abc import Collection

from analysis.tags import clean_tags

# The broad families, and how a tag shows that it belongs to one. They let a playlist of twenty
# small genres be called what they have in common. Other genres are learnt from the library.
FAMILIES = {
    family: re.compile(pattern)
    for family, pattern in {
        "ambient": r"\bambient\b|^(drone|new age)$",
        "blues": r"\bblues$",
        "christian": r"\b(christian|worship|ccm|gospel|hymns)\b",
        "classical": r"classical\b|^(baroque|opera|orchestral?)$",
        "country": r"\bcountry\b",
        "disco": r"\bdisco\b",
        "electronic": r"tronica?$|^electro\b|\b(house|techno|trance|edm|idm|dubstep|downtempo"
        r"|trip hop|drum and bass|breakbeat|big beat|uk garage|chillwave|synthwave|vaporwave|rave"
        r"|nu disco|space disco|balearic|electronic|bassline|jungle|future (bass|garage))$",
        "folk": r"\bfolk(lore)?\b|^(americana|bluegrass)$",
        "funk": r"(?<!g-)\bfunk\b",
        "hip hop": r"\b(hip hop|rap|boom bap|drill)\b",
        "house": r"\bhouse$",
        "indie": r"\bindie",
        "jazz": r"\bjazz\b(?! (house|rap|metal))|\b(be)?bop$",
        "latin": r"cumbia|\b(latino?|salsa|bolero|reggaeton|bachata|merengue|trova|tango)\b",
        "metal": r"\bmetal(core)?$|\b(deathcore|thrash)$",
        "new wave": r"\b(new wave|darkwave|cold ?wave|new romantic|post-punk)$",
        "piano": r"\bpiano$",
        "pop": r"pop$",
        "punk": r"\bpunk\b",
        "r&b": r"\b(r&b|new jack swing)$",
        "reggae": r"\breggae\b",
        "rock": r"(?<!lovers )\brock\b|\b(grunge|rockabilly|shoegaze|britpop)$",
        "soul": r"\b(soul|motown|quiet storm)$",
        "soundtracks": r"\b(soundtrack|score)s?$",
        "techno": r"\btechno$",
    }.items()
}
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
    "hip hop": re.compile(r"\bhip-?hop\b|^rap$"),
    "trip hop": re.compile(r"\btrip-?hop\b"),
    "r&b": re.compile(r"\b(rnb|r'n'b|r and b)\b"),
    "drum and bass": re.compile(r"\b(dnb|drum ?(&|'?n'?) ?bass)\b"),
    "soundtracks": re.compile(r"^(soundtrack|score)$"),
    "neo-psychedelia": re.compile(r"^neo[- ]psychedelic$"),
    "contemporary christian": re.compile(r"^ccm$"),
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
    """The spoken tag itself, the library's genres that it ends in, its families and its scene."""
    words = tag.split()
    endings = (" ".join(words[start:]) for start in range(1, len(words)))
    broader = [ending for ending in endings if ending in vocabulary]
    families = [family for family, pattern in FAMILIES.items() if pattern.search(tag)]
    scene = [word for word in words[:1] if word in SCENES]
    return list(dict.fromkeys([tag, *broader, *families, *scene])) if tag else []
