"""Does all the work that one song's lyrics need, so that the result can be kept."""

import json
import zlib
from collections import Counter
from dataclasses import dataclass, field
from typing import Self

import numpy as np

from analysis.language import text_language
from analysis.lyrics.cleaning import sung_lines
from analysis.lyrics.form import form_figures
from analysis.lyrics.words import is_content, lemma, split_words
from analysis.text import Embed

VERSION = 3  # raise it whenever read_lyrics would give another result


@dataclass(frozen=True)
class Lyrics:
    written: list[str] = field(repr=False)  # the cleaned lines; never to be shown
    lines: list[list[str]] = field(repr=False)  # their lemmas
    language: str  # an ISO 639 code, or "" where it is in doubt
    form: dict[str, float]
    meaning: bytes = field(repr=False)  # the text model's vector as float16; empty without it

    @property
    def words(self) -> list[str]:
        return [word for line in self.lines for word in line]

    def content_counts(self) -> Counter[str]:
        return Counter(word for word in self.words if is_content(word, self.language))

    def telling_words(self, count: int = 5) -> list[str]:
        """The most frequent words that carry meaning."""
        return [word for word, _ in self.content_counts().most_common(count)]

    def to_bytes(self) -> bytes:
        lines = [" ".join(line) for line in self.lines]
        head = json.dumps([self.written, lines, self.language, self.form], ensure_ascii=False)
        return zlib.compress(head.encode() + b"\0" + self.meaning)

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        head, _, meaning = zlib.decompress(data).partition(b"\0")
        written, lines, language, form = json.loads(head)
        return cls(written, [line.split(" ") for line in lines], language, form, meaning)


def read_lyrics(text: str, embed: Embed | None) -> Lyrics | None:
    """None if no words are left once the text is cleaned."""
    written = sung_lines(text)
    split = {line: words for line in dict.fromkeys(written) if (words := split_words(line))}
    if not split:
        return None
    language = text_language(list(split))
    lines = [[lemma(word, language) for word in split[line]] for line in written if line in split]
    meaning = embed([" ".join(split)]).astype(np.float16).tobytes() if embed else b""
    return Lyrics(written, lines, language, form_figures(written, lines, language), meaning)
