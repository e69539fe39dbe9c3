from itertools import combinations

import pytest

from analysis.lyrics.cloud import MOST_WORDS, lay_out
from tests.lyrics.texts import THEMES, VERSES, read

WORDS = {language: read(verse).words for language, verse in VERSES.items()}
WORDS["many"] = " ".join(THEMES.values()).split() + [word for w in WORDS.values() for word in w]


def falling(words):
    return {word: 1 / place**0.5 for place, word in enumerate(dict.fromkeys(words), start=1)}


def box(word):
    """Left, top, right and bottom, for letters that fill their whole size."""
    half = word.width / 2
    return word.x - half, word.y - 0.8 * word.size, word.x + half, word.y + 0.2 * word.size


@pytest.mark.parametrize("words", WORDS.values(), ids=WORDS)
def test_words_stay_inside_and_apart(words):
    cloud = lay_out(falling(words))
    boxes = [box(word) for word in cloud.words]
    assert len(boxes) == min(len(set(words)), MOST_WORDS)
    for left, top, right, bottom in boxes:
        assert 0 <= left < right <= cloud.width
        assert 0 <= top < bottom <= cloud.height
    for one, other in combinations(boxes, 2):
        assert one[2] <= other[0] or other[2] <= one[0] or one[3] <= other[1] or other[3] <= one[1]


def test_heavier_words_are_larger():
    words = lay_out({"gull": 1, "anchor": 4, "tide": 2}).words
    assert [word.text for word in words] == ["anchor", "tide", "gull"]
    assert words[0].size > words[1].size > words[2].size


def test_wide_characters_get_a_square_each():
    (word,) = lay_out({"手紙": 1}).words
    assert word.width == 2 * word.size


def test_a_long_word_shrinks_to_fit():
    cloud = lay_out({"w" * 30: 1})
    assert cloud.words[0].width <= cloud.width


def test_no_words_make_an_empty_cloud():
    assert lay_out({}).words == []
