"""Turns playlists and tags into lessons: a few words, and the songs that they describe."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from analysis.arrays import Mask, Rows
from analysis.songwards.titles import FILLERS, Titled, split_words, word_key

FEWEST_SONGS = 3
MOST_WORDS = 5000
LONGEST_WORD = 40
# Two words are also one phrase if they stand together in so many titles, and in this share of
# those that have the rarer word.
PHRASE_TITLES, PHRASE_SHARE = 3, 0.5
FRAGMENT_SHARE = 0.8  # "hop" is no word to show, if this much of its use is in "hip hop"
PLAYLIST_WEIGHT = 3.0  # against a tag: tags are far more numerous, and say nothing of moods


class Lesson(NamedTuple):
    words: Rows  # places in the vocabulary
    rows: Rows
    weight: float


@dataclass(frozen=True)
class Course:
    words: NDArray[np.str_]
    whole: Mask  # the words that mean something alone
    lessons: list[Lesson]

    @property
    def size(self) -> int:
        return sum(len(lesson.rows) for lesson in self.lessons)

    def draw(self, count: int, random: np.random.Generator) -> tuple[Rows, Rows, Rows]:
        """Real pairs: for each, its lesson, a word of that lesson and a song of it."""
        lessons = self.lessons
        weights = np.array([lesson.weight for lesson in lessons])
        drawn = random.choice(len(lessons), count, p=weights / weights.sum())

        def one_from(lists: list[Rows]) -> Rows:
            sizes = np.array([len(each) for each in lists])
            starts = sizes.cumsum() - sizes
            return np.asarray(np.concatenate(lists)[starts[drawn] + random.integers(sizes[drawn])])

        words, rows = [each.words for each in lessons], [each.rows for each in lessons]
        return drawn, one_from(words), one_from(rows)


def plan_course(
    titled: Sequence[Titled], genres: Iterable[Sequence[str]], fewest_uses: int
) -> Course:
    """A word is learnt if at least `fewest_uses` titles or tags have it."""
    playlists = sorted(_large_enough(titled))
    tags = sorted(_large_enough(_by_tag(genres)))
    phrases = _phrases([title for title, _ in playlists]) | {word_key(tag) for tag, _ in tags}
    spelt = [
        [*single_words(title), *(pair for pair in _pairs(title) if word_key(pair) in phrases)]
        for title, _ in playlists
    ] + [[*single_words(tag), tag] for tag, _ in tags]
    uses = _count_uses(spelt)
    words = [word for word, n in uses.most_common(MOST_WORDS) if n >= fewest_uses]
    place = {word_key(word): number for number, word in enumerate(words)}
    weights = [PLAYLIST_WEIGHT] * len(playlists) + [1.0] * len(tags)
    lessons = [
        # By the root of its size, or a few huge playlists would drown the rest.
        Lesson(np.array(sorted(known)), np.array(rows), weight * len(rows) ** 0.5)
        for (_, rows), text, weight in zip(playlists + tags, spelt, weights, strict=True)
        if (known := {place[key] for key in map(word_key, text) if key in place})
    ]
    fragments = _fragments([text for text, _ in playlists + tags], set(place))
    whole = [word not in fragments for word in words]
    return Course(np.array(words, str), np.array(whole, bool), lessons)


def single_words(text: str) -> list[str]:
    return [word for word in dict.fromkeys(split_words(text)) if _describes(word)]


def _describes(word: str) -> bool:
    is_numbering = (word.isdecimal() and len(word) != 4) or (word.isascii() and len(word) == 1)
    return not is_numbering and word not in FILLERS


def _pairs(title: str) -> list[str]:
    pairs = dict.fromkeys(pairwise(split_words(title)))
    return [" ".join(pair) for pair in pairs if all(_describes(w) and w[0].isalnum() for w in pair)]


def _phrases(titles: list[str]) -> set[str]:
    uses = Counter(word for title in titles for word in single_words(title))
    pairs = Counter(pair for title in titles for pair in _pairs(title))
    return {
        word_key(pair)
        for pair, together in pairs.items()
        if together >= max(PHRASE_TITLES, PHRASE_SHARE * min(uses[part] for part in pair.split()))
    }


def _by_tag(genres: Iterable[Sequence[str]]) -> list[Titled]:
    rows: dict[str, list[int]] = defaultdict(list)
    for row, tags in enumerate(genres):
        for tag in tags:
            rows[tag].append(row)
    return [Titled(tag, rows[tag]) for tag in rows]


def _large_enough(lists: Iterable[Titled]) -> list[Titled]:
    distinct = (Titled(title, sorted(set(rows))) for title, rows in lists)
    return [each for each in distinct if len(each.rows) >= FEWEST_SONGS]


def _count_uses(texts: list[list[str]]) -> Counter[str]:
    """Spellings of one word count together, under the commonest."""
    spelling: dict[str, str] = {}
    for word, _ in Counter(word for text in texts for word in text).most_common():
        if 0 < len(key := word_key(word)) <= LONGEST_WORD:
            spelling.setdefault(key, word)
    keys = (key for text in texts for key in dict.fromkeys(map(word_key, text)))
    return Counter(spelling[key] for key in keys if key in spelling)


def _fragments(texts: list[str], known: set[str]) -> set[str]:
    """The words that seldom stand outside one phrase, where that phrase is known."""
    uses = Counter(word for text in texts for word in single_words(text))
    pairs = Counter(pair for text in texts for pair in _pairs(text) if word_key(pair) in known)
    return {
        part
        for pair, together in pairs.items()
        for part in pair.split()
        if together >= FRAGMENT_SHARE * uses[part]
    }
