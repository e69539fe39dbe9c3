import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from analysis.lyrics import Lyrics, read_lyrics
from analysis.lyrics.cleaning import MAX_CHARACTERS
from tests.analysis.tables import embed
from tests.lyrics.texts import CHEROKEE, VERSES, read, text_about


@pytest.mark.parametrize("language", VERSES)
def test_the_language_is_detected(language):
    assert read(VERSES[language]).language == language


def test_an_english_chorus_does_not_hide_another_script():
    assert read(f"{VERSES['ko']}\n{text_about('sea', lines=5)}").language == "ko"


def test_a_chant_has_no_language():
    assert read("la la la\nna na na").language == ""


@pytest.mark.parametrize(
    ("language", "lemmas"),
    [
        ("en", "child be run river keep letter"),
        ("es", "niño cantar río guardar carta"),
        ("fr", "enfant chanter rivière garder lettre"),
        ("de", "kind singen fluss brief tasche"),
        ("ru", "песня река хранить письмо карман"),
    ],
)
def test_words_are_lemmatised_in_their_language(language, lemmas):
    assert set(lemmas.split()) <= set(read(VERSES[language]).words)


def test_sung_english_is_lemmatised():
    song = read("I was runnin' and thinking of the cabin\nwe don't stop singing, playing all night")
    assert {"run", "think", "cabin", "don't", "sing", "play"} <= set(song.words)


def test_an_elided_article_is_not_part_of_its_word():
    song = read(f"{VERSES['fr']}\nj'attends l'orage et l'hiver")
    assert {"attendre", "orage", "hiver"} <= set(song.content_counts())


@pytest.mark.parametrize(
    ("language", "words"),
    [("ja", "子供 手紙 ポケット"), ("zh", "唱歌 照片"), ("th", "จดหมาย กระเป๋า")],
)
def test_scripts_without_spaces_are_split_into_words(language, words):
    assert set(words.split()) <= set(read(VERSES[language]).content_counts())


def test_stop_words_are_kept_but_do_not_tell():
    song = read("Oh yeah, the lantern and the 2 lanterns\nooh la la, I wanna see the harbour!")
    assert song.lines[0] == ["oh", "yeah", "the", "lantern", "and", "the", "lantern"]
    assert song.telling_words() == ["lantern", "harbour"]


@pytest.mark.parametrize("text", ["", " \n\t", "[Instrumental]", "♪ ♪", "1 2 3", "a" * 100_000])
def test_a_text_without_words_is_no_lyrics(text):
    assert read_lyrics(text, embed) is None


def test_one_word_is_read():
    song = read_lyrics("Lantern", embed)
    assert song.lines == [["lantern"]]
    assert all(map(math.isfinite, song.form.values()))


@pytest.mark.parametrize("unit", [VERSES["en"] + "\n", "word ", VERSES["zh"][:8], "[(*a ", "1"])
def test_only_the_start_of_100_kb_is_read(unit):
    song = read_lyrics("start\n" + unit * (100_000 // len(unit)), embed)
    assert 0 < len("".join(song.words)) <= MAX_CHARACTERS


def test_an_unsupported_language_keeps_its_words():
    assert read(CHEROKEE).words == CHEROKEE.lower().split()


def test_the_form_tells_a_chant_from_a_story():
    chant, story = read("row the boat\n" * 16).form, read(text_about("sea")).form
    assert chant.keys() == story.keys()
    assert all(chant[name] < story[name] for name in ("variety of lines", "compressed size"))


def test_a_reading_does_not_print_its_text():
    assert "river" not in repr(read(VERSES["en"]))


@settings(deadline=None, max_examples=150, derandomize=True)
@given(st.text(st.characters(exclude_categories=())) | st.sampled_from(list(VERSES.values())))
def test_any_text_is_read_and_stored_without_loss(text):
    if song := read_lyrics(text, embed):
        assert Lyrics.from_bytes(song.to_bytes()) == song
        assert all(map(math.isfinite, song.form.values()))
