"""Leaves what is sung: no section headers, stage directions, time stamps or page furniture."""

import html
import unicodedata

import regex

MAX_CHARACTERS = 10_000  # more than the longest raps; the rest of a longer text is not read

_SECTION = r"""(?:(?:pre|post|repeat)[- ]?)?
    (?:chorus|verse|bridge|intro|outro|hook|refrain|interlude|instrumental|spoken|repeat
    |(?:(?:guitar|bass|drum|piano|keyboard|organ|sax|saxophone|harmonica|violin)\ )?solo
    |coro|estribillo|verso|refrão|couplet|strophe|ritornello|припев|куплет)
    (?:\ (?:\d+|one|two|three|four))?"""
_DIRECTION = r"(?:laugh(?:s|ter|ing)?|sighs?|whisper(?:s|ed|ing)|applause|fades?(?:\ out)?)"
_TIMES = r"(?:[x×]\ ?\d+|\d+\ ?[x×])"
_FLAGS = regex.IGNORECASE | regex.MULTILINE | regex.VERBOSE
_BREAK = regex.compile(r"<br ?/?>(?:\r?\n)?", regex.IGNORECASE)
_NOTES = regex.compile(
    rf"""
    \[[^\[\]]{{0,200}}\]:?                          # [Chorus: a singer], [01:02.30], [ar: a tag]
    | <\d+:[\d.:]+> | </?[a-z]+\ ?/?>               # a word's own time stamp; markup
    | (?<![\w*])\*\w[^*\n]{{0,40}}\*(?![\w*])       # *laughs*, but not a word with letters masked
    | [({{【]\ *(?:{_SECTION}(?:\ {_TIMES}|:[^)}}】\n]*)?|{_TIMES}|{_DIRECTION})\ *[)}}】]
    | ^\d+\ contributors?.*?\ lyrics | \d*(?-i:Embed)\s*\Z  # around text copied from Genius
    | (?-i:^You\ might\ also\ like(?=$|\p{{Lu}}))
    """,
    _FLAGS,
)
# These are told by their place in a line, which shows only once the notes are gone.
_LABELS = regex.compile(
    rf"""
    ^\ *{_SECTION}(?:\ {_TIMES})?\ *(?::|$)
    | (?<!\w){_TIMES}\ *$
    | ^\ *(?:作词|作詞|作曲|编曲|編曲)\ *:.*          # credits, which LRC files put first
    | \A.*」の?歌詞\ *$                              # the heading of a Japanese page
    """,
    _FLAGS,
)
_INVISIBLE = regex.compile(r"(?![\s\u200c])[\p{Cc}\p{Cf}\p{Cs}]")  # Persian spells with U+200C
_FALSE_E = regex.compile(r"(?<=[A-Za-z])е|е(?=[a-z])")  # Genius marks its texts with Cyrillic ones
_APOSTROPHES = str.maketrans("’‘`´", "''''")


def sung_lines(text: str) -> list[str]:
    """The lines as they are written, with one empty line between stanzas."""
    text = html.unescape(text[:MAX_CHARACTERS]).translate(_APOSTROPHES)
    text = unicodedata.normalize("NFKC", _FALSE_E.sub("e", _INVISIBLE.sub("", text)))
    text = "\n".join(_BREAK.sub("\n", text).splitlines())
    text = _LABELS.sub("", _NOTES.sub("", text))
    lines: list[str] = []
    for line in text.splitlines():
        if any(map(str.isalpha, line)):
            lines.append(" ".join(line.split()))
        elif lines and lines[-1]:
            lines.append("")
    return lines if not lines or lines[-1] else lines[:-1]
