import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from analysis.finding import Kind, Titled
from analysis.finding.lexicon import concepts
from analysis.songwards import train
from analysis.songwards.titles import word_key
from analysis.text import DEFAULT_MODEL, load_text_model
from analysis.vectors import build_vectors
from tests.finding.builders import ask, finder_for, rows_of, styles_of


def reading(found):
    return [("no " * term.negated + term.words, term.kind) for term in found.understood]


@pytest.mark.parametrize(
    ("words", "kind", "styles"),
    [
        ("JAZZ", Kind.GENRE, {"jazz"}),
        ("jazzy", Kind.GENRE, {"jazz"}),
        ("Hip-Hop", Kind.GENRE, {"rap"}),
        ("some rap please", Kind.GENRE, {"rap"}),
        ("clasical", Kind.GENRE, {"piano"}),
        ("🎷", Kind.GENRE, {"jazz"}),
        ("happy", Kind.MOOD, {"salsa", "disco"}),
        ("angry", Kind.MOOD, {"metal"}),
        ("😢", Kind.MOOD, {"piano", "jazz"}),
        ("for studying", Kind.ACTIVITY, {"piano"}),
        ("workout", Kind.ACTIVITY, {"metal", "rap"}),
        ("the fifties", Kind.DECADE, {"jazz"}),
        ("'70s", Kind.DECADE, {"disco"}),
        ("after 2015", Kind.DECADE, {"piano"}),
        ("fast", Kind.TEMPO, {"metal"}),
        ("120 bpm", Kind.TEMPO, {"disco"}),
        ("under 80 bpm", Kind.TEMPO, {"piano"}),
        ("instrumental", Kind.SOUND, {"piano"}),
        ("en español", Kind.LANGUAGE, {"salsa"}),
        ("in Spanish", Kind.LANGUAGE, {"salsa"}),
        ("like Birch Metalson", Kind.ARTIST, {"metal"}),
    ],
)
def test_a_word_is_understood_and_finds_its_songs(finder, words, kind, styles):
    found = ask(finder, words)
    assert [term.kind for term in found.understood] == [kind]
    assert set(styles_of(found.rows)) <= styles
    assert (found.good_match, found.suggestions) == (True, [])


def test_rainy_sunday_jazz(finder):
    found = ask(finder, "rainy sunday jazz")
    assert reading(found) == [("rainy", Kind.MOOD), ("sunday", Kind.ACTIVITY), ("jazz", Kind.GENRE)]
    assert set(styles_of(found.rows)) == {"jazz"}


def test_90s_rap_for_the_gym(finder, songs):
    found = ask(finder, "90s rap for the gym", size=8)
    assert reading(found) == [("90s", Kind.DECADE), ("rap", Kind.GENRE), ("gym", Kind.ACTIVITY)]
    assert set(styles_of(found.rows)) == {"rap"}
    assert set(songs.year[found.rows]) == {1994}
    assert songs.energy[found.rows].min() > 0.7


def test_sad_no_vocals(finder):
    found = ask(finder, "sad, no vocals")
    assert reading(found) == [("sad", Kind.MOOD), ("no vocals", Kind.SOUND)]
    assert set(styles_of(found.rows)) == {"piano"}


@pytest.mark.parametrize(
    ("words", "negated"),
    [
        ("no rap or metal", ["rap", "metal"]),
        ("no rap and upbeat", ["rap"]),
        ("no rap, metal", ["rap"]),
        ("happy but not disco", ["disco"]),
        ("anything but jazz", ["jazz"]),
        ("nothing but jazz", []),
        ("happy -salsa", ["salsa"]),
        ("less energetic", ["energetic"]),
        ("sin voz", ["voz"]),
    ],
)
def test_a_negation_reaches_as_far_as_it_does_in_speech(finder, words, negated):
    assert [term.words for term in ask(finder, words).understood if term.negated] == negated


def test_what_is_ruled_out_comes_last_even_beside_a_seed(finder):
    rows = ask(finder, "no rap or metal", seeds=rows_of("rap")[:1], size=161).rows
    assert not {"rap", "metal"} & set(styles_of(rows[1:]))


def test_clean_leaves_out_explicit_songs(finder, songs):
    rows = ask(finder, "clean rap").rows
    assert set(styles_of(rows)) == {"rap"}
    assert not songs.explicit[rows].any()


@pytest.mark.parametrize(
    "words", ["jazz and metal", "metal or jazz", "by Fir Jazzson and Alder Metalson"]
)
def test_two_genres_or_artists_give_both(finder, words):
    styles = styles_of(ask(finder, words).rows)
    assert set(styles) == {"jazz", "metal"}


def test_an_artists_songs_come_before_their_like(finder):
    assert set(ask(finder, "by birch jazzson", size=5).rows) == set(rows_of("jazz")[5:10])


def test_a_genre_reaches_songs_that_lack_tags(songs):
    bare = rows_of("metal")[-10:]
    thinned = songs.assign(genres=[() if row in bare else g for row, g in enumerate(songs.genres)])
    assert set(ask(finder_for(thinned), "metal", size=40).rows) == set(rows_of("metal"))


def test_words_and_seeds_combine(finder, songs):
    rows = ask(finder, "80s", seeds=rows_of("disco")[:1]).rows[1:]
    assert set(styles_of(rows)) == {"disco"}
    assert set(songs.year[rows]) == {1987}


def test_the_title_of_a_playlist_finds_its_songs(songs):
    rows = rows_of("salsa")[:10]
    found = ask(finder_for(songs, [Titled("Zorp Quux", rows)]), "zorp quux")
    assert (reading(found), set(found.rows)) == ([("zorp quux", Kind.PLAYLIST)], set(rows))


@pytest.mark.parametrize("words", ["xqzt blorp", "🦆", "???", "the", "no", "xqzt window", "\0"])
def test_nonsense_is_no_good_match_and_gets_suggestions_that_work(finder, words):
    found = ask(finder, words)
    assert (found.good_match, len(found.rows)) == (False, 10)
    assert found.suggestions
    assert all(ask(finder, each).good_match for each in found.suggestions)


@pytest.mark.parametrize("words", ["reggae", "k-pop", "1930s", "in Korean"])
def test_it_says_when_the_library_has_none(finder, words):
    found = ask(finder, words)
    assert not found.good_match
    assert [term.description.endswith("has none") for term in found.understood] == [True]


def test_it_says_which_words_it_did_not_understand_or_read(finder):
    assert reading(ask(finder, "blorp jazz")) == [("blorp", Kind.UNKNOWN), ("jazz", Kind.GENRE)]
    assert "words are read" in ask(finder, "jazz " * 100).understood[-1].description


AWKWARD = ["no", "or", "by", "90s", "00", "bpm", "to", ",", "jazz", "-"]


@given(st.text() | st.lists(st.sampled_from(AWKWARD)).map(" ".join))
@settings(max_examples=60, deadline=None)
def test_any_text_gets_a_full_playlist(finder, words):
    assert len(set(ask(finder, words + ".").rows)) == 10


def test_no_word_of_the_lexicon_has_two_senses():
    senses = {(word_key(word), each.name) for each in concepts() for word in each.words}
    assert len(dict(senses)) == len(senses)


def test_the_text_model_finds_synonyms_and_no_sense_in_nonsense(songs):
    if not (embed := load_text_model(DEFAULT_MODEL)):
        pytest.skip("The text model is not available")
    finder = finder_for(songs, embed=embed)
    found = ask(finder, "enraged")
    assert (reading(found), set(styles_of(found.rows))) == ([("enraged", Kind.MEANING)], {"metal"})
    assert not ask(finder, "xqzt blorp").good_match


@pytest.fixture(scope="module")
def taught(songs):
    titles = {"Zorp at my old place": "metal", "Quux at my old place": "piano"}
    playlists = [Titled(title, rows_of(style)[:20]) for title, style in titles.items()]
    songwards = train(songs, build_vectors(songs, None), playlists)
    return finder_for(songs, playlists, songwards=songwards)


@pytest.mark.parametrize("method", ["", "songwards"])
def test_a_word_that_only_songwards_knows_reaches_songs_in_no_playlist(taught, method):
    found = ask(taught, "zorp", method=method, size=30)
    assert (reading(found), found.good_match) == ([("zorp", Kind.LEARNT)], True)
    assert set(styles_of(found.rows)) == {"metal"}


def test_songwards_alone_owns_up_to_a_word_that_it_has_not_learnt(taught, finder):
    for each in (taught, finder):
        found = ask(each, "angry", method="songwards")
        assert (reading(found), found.good_match) == ([("angry", Kind.UNKNOWN)], False)
        assert found.rows == ask(each, "angry").rows
