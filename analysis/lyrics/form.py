"""Figures of how a text is built, whatever it says."""

import zlib
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from math import log, sqrt
from statistics import fmean, pstdev

import regex

from analysis.lyrics.words import is_content

LONG_WORD = 8
# Apostrophes mark speech, brackets backing voices, quotes a story, and capitals names.
_MARKS = {
    "apostrophes": "'",
    "commas": ",",
    "brackets": r"\(",
    "questions": r"\?",
    "exclamations": "!",
    "full stops": r"\.",
    "quotes": '["“«]',
    "hyphens": "-",
    "capitals": r" \p{Lu}\p{Ll}",
    "numbers": r"\d+",
}


def form_figures(
    written: Sequence[str], lines: Sequence[Sequence[str]], language: str
) -> dict[str, float]:
    """Counts are logarithms and rare things square roots, so that no figure has a long tail."""
    text = "\n".join(written)
    words = [word for line in lines for word in line]
    counts, total = Counter(words), len(words)
    distinct_lines = set(map(tuple, lines))
    spelled = [len(word) for word in text.split()]
    packed = text.lower().encode()
    figures = {
        "words": log(total),
        "distinct words": log(len(counts)),
        "words in distinct lines": log(sum(map(len, distinct_lines))),
        "lines": log(len(lines)),
        "stanzas": sqrt(written.count("") / len(lines)),
        "line length": log(total / len(lines)),
        "unevenness": pstdev(map(len, lines)) * len(lines) / total,
        "word length": fmean(spelled),
        "long words": sqrt(fmean(length >= LONG_WORD for length in spelled)),
        "content words": fmean(is_content(word, language) for word in words),
        "variety of words": len(counts) / total,
        "variety of pairs": len(set(pairwise(words))) / total,
        "variety of lines": len(distinct_lines) / len(lines),
        "words used once": fmean(count == 1 for count in counts.values()),
        "commonest word": log(max(counts.values()) / total),
        "compressed size": len(zlib.compress(packed)) / len(packed),
        "rhymes": _rhymes([line[-1] for line in lines]),
    }
    figures |= {name: sqrt(len(regex.findall(mark, text)) / total) for name, mark in _MARKS.items()}
    return {name: round(figure, 4) for name, figure in figures.items()}


def _rhymes(endings: Sequence[str]) -> float:
    """The share of lines whose last word ends like that of one of the two before, by spelling."""
    return fmean(
        any(word != other and word[-2:] == other[-2:] for other in endings[max(0, at - 2) : at])
        for at, word in enumerate(endings)
    )
