"""Finds the songs that have a phrase among their tags, artists or names."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence

import numpy as np

from analysis.arrays import Mask, Rows
from analysis.songwards.titles import split_words

LONGEST_PHRASE = 3  # words, within a longer text
TRADE_WORDS = {"records", "recordings", "music", "entertainment", "group", "ltd", "inc", "llc"}


class Index:
    """`keys` gives the keys under which a text is filed. It is called once for each text."""

    def __init__(
        self, of_song: Sequence[Iterable[str]], keys: Callable[[str], Iterable[str]]
    ) -> None:
        self._rows: dict[str, list[int]] = defaultdict(list)
        self._count = len(of_song)
        for row, texts in enumerate(of_song):
            for text in texts:
                self._rows[text].append(row)
        self._texts: dict[str, list[str]] = {}
        for text in self.commonest(len(self._rows)):
            for key in set(keys(text)):
                self._texts.setdefault(key, []).append(text)

    def __contains__(self, key: str) -> bool:
        return key in self._texts

    def keys(self) -> list[str]:
        return list(self._texts)

    def commonest(self, count: int) -> list[str]:
        return sorted(self._rows, key=lambda text: -len(self._rows[text]))[:count]

    def texts(self, key: str) -> list[str]:
        """The commonest first."""
        return self._texts.get(key, [])

    def counts(self, *keys: str) -> Rows:
        """For each song, how many of its texts have one of these keys."""
        texts = {text for key in keys for text in self.texts(key)}
        rows = np.array([row for text in texts for row in self._rows[text]], int)
        return np.bincount(rows, minlength=self._count)

    def having(self, *keys: str) -> Mask:
        return self.counts(*keys) > 0


def phrase_keys(text: str) -> list[str]:
    """The whole text, and each run of a few words in it."""
    words = split_words(text)
    runs = (
        "".join(words[start : start + length])
        for length in range(1, LONGEST_PHRASE + 1)
        for start in range(len(words) - length + 1)
    )
    return ["".join(words), *runs]


def label_keys(name: str) -> list[str]:
    """People say "Motown" for "Motown Records", and a credit may name several labels."""
    credits = [split_words(part) for part in name.split("/")]
    bare = ("".join(word for word in words if word not in TRADE_WORDS) for words in credits)
    return [*map("".join, credits), *bare]


def artist_keys(name: str) -> list[str]:
    words = split_words(name.replace(" & ", " and ").replace("$", "s"))
    return ["".join(words), "".join(words[words[:1] == ["the"] :]), "".join(split_words(name))]
