import numpy as np
import pytest

from analysis.language import LANGUAGES, language_names, language_odds
from tests.analysis.tables import table

ENGLISH = ["Walking through the night", "Nothing without you", "The last of the summer"]


def language_of(titles, tags=()):
    """The guess for one artist in a library that is otherwise English."""
    others = [{"title": title} for _ in range(10) for title in ENGLISH]
    songs = table(others + [{"title": title, "genres": tags} for title in titles])
    artists = np.array([*np.arange(len(others)) // 3, *[10] * len(titles)])
    return [*LANGUAGES, "other"][language_odds(songs, artists)[-1].argmax()]


@pytest.mark.parametrize(
    ("titles", "language"),
    [
        (["La canción de mi corazón", "No quiero olvidar", "Baby"], "es"),
        (["Ich will nicht nach Hause", "Über den Dächern", "Baby"], "de"),
        (["봄날의 기억", *ENGLISH], "ko"),
        (["夜をかけぬけて", *ENGLISH], "ja"),
    ],
)
def test_an_english_title_takes_the_language_of_the_artists_other_songs(titles, language):
    assert language_of(titles) == language


def test_a_title_that_says_nothing_goes_with_the_library():
    assert language_of(["1999"]) == "en"


def test_a_tag_decides_where_titles_say_nothing():
    assert language_of(["1999"], ("k-pop",)) == "ko"


def test_only_a_sure_guess_is_named():
    odds = np.zeros((3, len(LANGUAGES) + 1))
    odds[0, 1], odds[1, :2], odds[2, -1] = 1, 0.5, 1
    assert language_names(odds) == ["Spanish", "", ""]


def test_clear_titles_overrule_a_tag():
    assert language_of(ENGLISH, ("french house",)) == "en"
