"""Divides a query into phrases, and finds what each means and whether it is negated."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from analysis.finding.clues import Clue
from analysis.finding.ranges import range_clue
from analysis.finding.vocabulary import WELL_KNOWN, Vocabulary
from analysis.songwards.titles import FILLERS, split_words

MOST_WORDS = 40
LONGEST = 6  # words in a phrase
NEGATIONS = frozenset(
    split_words(
        """no not non without except excluding exclude minus never nothing none nor avoid skip
        don't anti less fewer sin sans ohne sem senza kein keine"""
    )
)
# They say nothing of which songs are wanted.
SMALL_WORDS = FILLERS | frozenset(
    split_words(
        """too so much more only just but super kinda up let get than what who how genre genres
        album albums best top favourite favourites favorite favorites para por con que las una un
        les des pour avec et und mit fur der das per di"""
    )
)
INTRODUCTIONS = NEGATIONS | {"by", "like", "and", "or"}  # a name is likely to follow

_CLAUSE_END = re.compile(r"[,;\n]|(?<=\w\w)[.!?] ")
_SHORTHAND = {
    re.compile(r"(?:^|(?<=\s))-(?=[^\W\d])|\bw/o\b|\b(?:any|every)thing but\b", re.I): " no ",
    re.compile(r"\bnothing but\b", re.I): " only ",
    re.compile(r"(?<=\s)&(?=\s)"): "and",
    re.compile(r"(?<=[^\W\d])\$|\$(?=[^\W\d])"): "s",
}


@dataclass(frozen=True)
class Phrase:
    words: str
    negated: bool
    clue: Clue | None  # None for a run of words that the vocabulary lacks

    @property
    def plainly(self) -> str:
        return self.clue.gloss if self.clue and self.clue.gloss else self.words


def read(text: str, vocabulary: Vocabulary) -> tuple[list[Phrase], bool]:
    """The phrases, and whether there were more words than are read."""
    for pattern, spelt in _SHORTHAND.items():
        text = pattern.sub(spelt, text)
    phrases: dict[tuple[str, bool], Phrase] = {}
    left = MOST_WORDS
    for words in map(split_words, _CLAUSE_END.split(text)):
        for phrase in _clause(words[: max(left, 0)], vocabulary):
            phrases.setdefault((phrase.words, phrase.negated), phrase)
        left -= len(words)
    return list(phrases.values()), left < 0


def _clause(words: list[str], vocabulary: Vocabulary) -> Iterator[Phrase]:
    negated = False
    last: Phrase | None = None
    joint = ""  # the last of the small words since the last phrase
    for said, clue in _pieces(words, vocabulary):
        if clue is None and said in NEGATIONS:
            negated, joint = True, said
        elif clue is None and said in SMALL_WORDS:
            joint = said if joint not in ("or", "and") else joint
        elif last and not (clue or last.clue or negated or joint in ("or", "and", "but")):
            last = Phrase(" ".join(filter(None, (last.words, joint, said))), last.negated, None)
            joint = ""
        else:
            if last:
                # "No rap or metal" rules out both, and "no rap and upbeat" only the first.
                alike = last.clue and clue and last.clue.kind is clue.kind
                negated |= last.negated and (joint == "or" or (joint == "and" and bool(alike)))
                yield last
            last, negated, joint = Phrase(said, negated, clue), False, ""
    if last:
        yield last


def _pieces(words: list[str], vocabulary: Vocabulary) -> Iterator[tuple[str, Clue | None]]:
    """The longest known phrase at each point, so that an artist's name may begin with "No"."""
    start, alone = 0, sum(word not in SMALL_WORDS for word in words) == 1
    while start < len(words):
        before = words[start - 1] if start else ""
        for end in range(min(start + LONGEST, len(words)), start, -1):
            named = end - start > 1 or before in INTRODUCTIONS or alone
            if clue := _look_up(words[start:end], vocabulary, before == "by", named):
                break
        yield " ".join(words[start:end]), clue
        start = end


def _look_up(words: list[str], vocabulary: Vocabulary, after_by: bool, named: bool) -> Clue | None:
    key = "".join(words)
    if after_by and (clue := vocabulary.artist(key)):
        return clue
    if len(words) == 1 and key in SMALL_WORDS | NEGATIONS:
        return None
    clue = range_clue(" ".join(words), vocabulary.songs) or vocabulary.exact(
        key, 1 if named else WELL_KNOWN
    )
    if clue or len(words) > 1:
        return clue
    return vocabulary.loose(key) or vocabulary.mistyped(key)
