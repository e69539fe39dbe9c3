"""Tidies the genre tags that listeners and catalogues attach to songs."""

import re
from collections.abc import Iterable
from functools import lru_cache

# Longer tags are remarks, not genres.
LONGEST_TAG = 40

# Noise wherever it stands in a tag: it is about the listener, or a catalogue's housekeeping.
_NOISY_WORDS = re.compile(
    r"""\b(
        seen\ (live|in\ concert) | (to|wanna)\ see | fav(ou?rite|e)?s? | listen(ers|ed)
        | i\ (own|have|love|like|want|need|hate|saw) | i['’]ve | my | best | awesome | amazing
        | check\ out | to\ (listen|buy|check|hear) | (play|wish)lists? | heard\ on
        | spotify | last\.?fm | youtube | myspace | pandora | musicbrainz | wikipedia | discogs
        | \d+\ (of\ \d+\ )?stars? | (over|under)rated
        | fixme | clean\ ?up | bogus | special\ purpose
    )\b""",
    re.VERBOSE,
)
# Noise only as a whole tag: "cool" says nothing, but "cool jazz" does.
_NOISY_TAG = re.compile(
    r"""(
        [\W\d_]+ | \d+['’]?s | .
        | all | other | misc | music | songs? | albums? | artists? | band | various(\ artists)?
        | unknown | none | null | nan | n/a | untagged | owned | vinyl | cd | mp3 | radio
        | love(d|\ it)? | liked? | (good|great|cool|nice)(\ (stuff|music|songs?))?
        | beautiful | brilliant | epic | genius | legends? | masterpiece | perfect | sexy
    )""",
    re.VERBOSE,
)


def clean_tags(tags: Iterable[str]) -> tuple[str, ...]:
    """The tags in lower case and in their order, without repeats or listeners' noise."""
    return tuple(dict.fromkeys(filter(None, map(_clean_tag, tags))))


@lru_cache(maxsize=20_000)
def _clean_tag(tag: str) -> str:
    tag = " ".join(tag.lower().split())
    is_noise = len(tag) > LONGEST_TAG or _NOISY_TAG.fullmatch(tag) or _NOISY_WORDS.search(tag)
    return "" if is_noise else tag
