import numpy as np
import pytest

from analysis.songs import AUDIO_FEATURES
from analysis.songwards import CorpusModel, Songwards, Titled, train, train_corpus
from analysis.vectors import build_vectors
from tests.analysis.tables import library
from tests.songwards.builders import DISCO, METAL, PIANO, lead, playlists

pytest.importorskip("gensim")

SONGS, STYLES = library()
UNTAGGED = SONGS.assign(genres=[()] * len(SONGS))
STRANGERS = UNTAGGED.assign(artists=[(f"other {name}",) for (name,) in SONGS.artists])
NO_FIGURES = dict.fromkeys([*AUDIO_FEATURES, "year"], np.nan)


def with_corpus(corpus, songs, titled=()):
    return train(songs, build_vectors(songs, None), titled, corpus)


@pytest.fixture(scope="module")
def corpus():
    model = train_corpus(UNTAGGED, playlists(STYLES, copies=3))
    return CorpusModel.from_bytes(model.to_bytes())


@pytest.fixture(scope="module")
def names_only():
    """As the Million Playlist Dataset is."""
    return train_corpus(UNTAGGED.assign(**NO_FIGURES), playlists(STYLES, copies=3))


def test_its_words_reach_unknown_artists_by_their_sound(corpus):
    assert lead(with_corpus(corpus, STRANGERS).chances("gym"), STYLES, METAL) > 0.4


def test_a_corpus_without_features_teaches_by_artist(names_only):
    other_songs = UNTAGGED.assign(title="Another")
    assert lead(with_corpus(names_only, other_songs).chances("sleep"), STYLES, PIANO) > 0.4


def test_it_ignores_features_that_it_has_never_seen(names_only):
    described = Songwards(len(SONGS), [names_only.describer(STRANGERS)])
    assert np.ptp(described.chances("sleep")) < 1e-6


def test_unknown_artists_borrow_from_the_known_ones_that_they_resemble(names_only):
    unknown = np.arange(len(SONGS)) % 40 >= 28
    songs = UNTAGGED.assign(artists=STRANGERS.artists.where(unknown, SONGS.artists))
    chances = with_corpus(names_only, songs).chances("party")
    assert lead(chances[unknown], STYLES[unknown], DISCO) > 0.4


def test_a_tag_that_is_a_title_word_places_an_unknown_artist(names_only):
    songs = STRANGERS.assign(genres=[("rage",) if style == DISCO else () for style in STYLES])
    described = Songwards(len(songs), [names_only.describer(songs)])
    assert lead(described.chances("gym"), STYLES, DISCO) > 0.2


def test_a_persons_words_join_the_corpus_words_but_never_enter_its_model(corpus):
    before = corpus.to_bytes()
    own = [Titled("Secret", range(30)), Titled("Diary", range(40, 70))]
    mine = Songwards.from_bytes(with_corpus(corpus, STRANGERS, own).to_bytes())
    assert {"secret", "gym"} <= dict(mine.words_for(0, 5)).keys()
    assert corpus.to_bytes() == before
    assert not with_corpus(corpus, STRANGERS).knows("secret")


def test_words_that_are_each_in_one_title_make_no_model():
    assert train_corpus(SONGS, [Titled("Gym", range(9)), Titled("Sleep", range(40, 49))]) is None
