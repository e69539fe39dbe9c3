from analysis.songwards import Titled
from analysis.songwards.lessons import plan_course
from analysis.songwards.titles import split_words, word_key


def course_of(*titles, genres=(), fewest_uses=1):
    return plan_course([Titled(title, [0, 1, 2]) for title in titles], genres, fewest_uses)


def test_words_are_split_without_case_or_accents():
    assert split_words("Español R&B, 90’s🔥") == ["espanol", "r&b", "90s", "🔥"]
    assert word_key("Hip-Hop") == word_key("hip hop") == "hiphop"


def test_fillers_and_numbering_are_not_learnt():
    assert set(course_of("My rainy mix vol. 2 b 1999").words) == {"rainy", "1999"}


def test_a_word_must_be_in_enough_titles():
    assert list(course_of("rain Anna", "rain Ben", fewest_uses=2).words) == ["rain"]


def test_words_that_keep_together_are_a_phrase_and_not_shown_apart():
    course = course_of("Hip Hop", "hip-hop gym", "late hip hop", "HipHop")
    assert set(course.words[course.whole]) == {"hip hop", "gym", "late"}
    assert "hop" in course.words


def test_a_tag_teaches_itself_and_its_words():
    course = course_of(genres=[("cool jazz",), ("cool jazz", "rare"), (), ("cool jazz",)])
    (lesson,) = course.lessons
    assert set(course.words[lesson.words]) == {"cool jazz", "cool", "jazz"}
    assert list(lesson.rows) == [0, 1, 3]


def test_a_song_repeated_does_not_make_a_playlist_large_enough():
    assert not plan_course([Titled("Rain", [4, 4, 4, 5])], (), 1).lessons
