import sys

import numpy as np
import pytest
from gensim import models
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.naive_bayes import MultinomialNB

from analysis.lyrics.published import METHODS, naive_bayes, word2vec
from analysis.lyrics.word_vectors import learn_word_vectors
from tests.lyrics.texts import CHEROKEE, read, text_about, themed_library

pytestmark = pytest.mark.filterwarnings("error")
each_method = pytest.mark.parametrize("method", METHODS.values())

ENOUGH_LINES = 300  # in its five passes, Word2Vec learns little from less


@each_method
def test_new_songs_go_to_the_playlist_of_their_theme(method):
    lyrics, themes = themed_library(lines=ENOUGH_LINES)
    chances = method(lyrics, [rows[:8] for rows in themes])
    assert chances.argmax(axis=1).tolist() == [0] * 12 + [1] * 12 + [2] * 12
    assert np.allclose(chances.sum(axis=1), 1, atol=1e-5)
    assert np.array_equal(chances, method(lyrics, [rows[:8] for rows in themes]))


@each_method
def test_a_misfiled_song_does_not_vouch_for_itself(method):
    lyrics, (sea, farm, _) = themed_library(lines=ENOUGH_LINES)
    assert method(lyrics, [sea[1:], [*farm, sea[0]]])[sea[0]].argmax() == 0


@each_method
def test_songs_and_playlists_without_lyrics_have_no_chances(method):
    lyrics, (sea, farm, _) = themed_library()
    chances = method([*lyrics, None, read(CHEROKEE)], [[36], [*sea, 36], [], farm])
    assert not chances[36].any()
    assert not chances[:, [0, 2]].any()
    assert chances[37].sum() == pytest.approx(1)


@each_method
@pytest.mark.parametrize("playlists", [[[0, 1], [12, 13]], [[0, 1], [0, 1]], [[0, 1], [1, 12, 13]]])
def test_two_playlists_of_two_songs_are_enough(method, playlists):
    assert np.allclose(method(themed_library()[0], playlists).sum(axis=1), 1, atol=1e-5)


@each_method
@pytest.mark.parametrize("playlists", [[], [[0, 1]], [[0, 1], [2, 3]], [[3, 4], [3, 4]]])
def test_too_few_lyrics_are_refused_in_words(method, playlists):
    lyrics = [read(text_about("sea", seed)) for seed in range(3)] + [None, None]
    with pytest.raises(ValueError, match="two playlists"):
        method(lyrics, playlists)


def test_naive_bayes_is_multinomial_on_tf_idf():
    lyrics, (sea, farm, city) = themed_library()
    weigher = TfidfVectorizer(analyzer=lambda song: song.words)
    fitted = MultinomialNB().fit(weigher.fit_transform(lyrics[:24]), [0] * 12 + [1] * 12)
    expected = fitted.predict_proba(weigher.transform(lyrics[24:]))
    assert np.allclose(naive_bayes(lyrics, [sea, farm])[city], expected)


def test_word2vec_has_the_published_settings():
    lyrics = [*themed_library(4)[0], read("zeppelin zeppelin")]
    published = models.Word2Vec(
        [line for song in lyrics for line in song.lines],
        **{"sg": 1, "hs": 1, "negative": 0, "vector_size": 300, "window": 7, "min_count": 3},
        workers=1,
    ).wv
    vectors = learn_word_vectors(lyrics)
    assert np.array_equal(vectors.points, published.vectors)
    mean = published[["the", "the", "love"]].mean(axis=0)
    assert np.allclose(vectors.mean(["the", "the", "love", "zeppelin"]), mean, atol=1e-6)


def test_word2vec_refuses_a_handful_of_words():
    with pytest.raises(ValueError, match="too few words"):
        word2vec([read("lantern")] * 4, [[0, 1], [2, 3]])


def test_word2vec_says_when_gensim_is_missing(monkeypatch):
    monkeypatch.setitem(sys.modules, "gensim.models", None)
    with pytest.raises(ValueError, match="needs the gensim package"):
        word2vec(*themed_library(2))
