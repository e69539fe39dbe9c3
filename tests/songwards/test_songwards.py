import subprocess
import sys

import numpy as np
import pytest

from analysis.songwards import Songwards, Titled, train
from analysis.vectors import build_vectors
from tests.analysis.tables import library, table
from tests.songwards.builders import DISCO, METAL, PIANO, lead, playlists

SONGS, STYLES = library()
FILED = np.arange(len(SONGS)) % 40 < 28  # three artists of each style are in no playlist
PLAYLISTS = playlists(STYLES, FILED)


def trained(songs=SONGS, titled=PLAYLISTS):
    return train(songs, build_vectors(songs, None), titled)


@pytest.fixture(scope="module")
def songwards():
    pytest.importorskip("gensim")
    return trained()


@pytest.mark.parametrize(("word", "style"), [("gym", METAL), ("Sleep", PIANO), ("party", DISCO)])
def test_a_title_word_reaches_songs_in_no_playlist(songwards, word, style):
    assert lead(songwards.chances(word)[~FILED], STYLES[~FILED], style) > 0.5


def test_sound_is_enough_when_no_song_has_tags(songwards):
    chances = trained(SONGS.assign(genres=[()] * len(SONGS))).chances("sleep")
    assert lead(chances[~FILED], STYLES[~FILED], PIANO) > 0.5


def test_tags_are_enough_when_there_is_no_playlist(songwards):
    assert lead(trained(titled=[]).chances("disco"), STYLES, DISCO) > 0.5


def test_a_word_leads_to_its_songs_best_first(songwards):
    rows, chances = zip(*songwards.songs_for("calm", 10), strict=True)
    assert list(STYLES[list(rows)]) == [PIANO] * 10
    assert list(chances) == sorted(songwards.chances("calm"), reverse=True)[:10]


def test_a_song_leads_to_its_words_with_the_same_probabilities(songwards):
    words = dict(songwards.words_for(119, 10))
    assert set(words) == {"party", "boogie woogie", "disco"}
    assert words["party"] == pytest.approx(songwards.chances("party")[119], abs=1e-5)


def test_a_word_that_is_on_every_song_is_not_the_first_for_any(songwards):
    popular = trained(SONGS.assign(genres=[("pop", *tags) for tags in SONGS.genres]))
    assert popular.knows("pop")
    assert "pop" not in {popular.words_for(row, 1)[0][0] for row in range(len(SONGS))}


def test_a_words_neighbours_describe_the_same_songs(songwards):
    assert {word for word, _ in songwards.neighbours("gym", 2)} == {"rage", "metal"}


def test_an_unknown_word_says_nothing(songwards):
    assert not songwards.knows("polka")
    assert songwards.songs_for("polka", 5) == songwards.neighbours("polka", 5) == []
    assert list(songwards.chances("polka")) == [0.5] * len(SONGS)


def test_training_again_gives_the_same_model_whatever_the_order_of_playlists(songwards):
    assert (trained(titled=PLAYLISTS[::-1]).chances("gym") == songwards.chances("gym")).all()


def test_a_stored_model_answers_alike_without_the_training_libraries(songwards):
    script = """
import sys
from analysis.songwards import Songwards
model = Songwards.from_bytes(sys.stdin.buffer.read())
print(model.words_for(0, 3), model.songs_for("gym", 3), model.neighbours("gym", 3))
assert not {"gensim", "sklearn"} & set(sys.modules)
"""
    said = subprocess.check_output([sys.executable, "-c", script], input=songwards.to_bytes())
    answers = songwards.words_for(0, 3), songwards.songs_for("gym", 3)
    assert said.decode().strip() == " ".join(map(str, [*answers, songwards.neighbours("gym", 3)]))


@pytest.mark.parametrize("size", [0, 1, 5])
def test_too_little_to_learn_from_gives_a_model_without_words(size):
    model = trained(table([{}] * size), [Titled("Gym", range(size))])
    model = Songwards.from_bytes(model.to_bytes())
    assert not model.knows("gym")
    assert model.words_for(0, 3) == []
    assert len(model.chances("gym")) == size


def test_without_gensim_it_knows_no_word(monkeypatch):
    monkeypatch.setitem(sys.modules, "gensim", None)
    assert not trained().knows("gym")
