"""Lyrics as one more signal in a song's vector."""

from dataclasses import replace

import numpy as np
import pytest

from analysis.grouping import group
from analysis.lyrics import read_lyrics
from analysis.vectors import LEANS, Vectors, build_vectors
from tests.analysis.tables import embed, library, purity, table
from tests.lyrics.texts import CHEROKEE, THEMES, VERSES, read, text_about

pytestmark = pytest.mark.filterwarnings("error")


def cutting_across(model=embed):
    """Lyrics for `library`, in which every artist sings of every theme."""
    themes = [list(THEMES)[row % 3] for row in range(120)]
    return [read_lyrics(text_about(theme, row), model) for row, theme in enumerate(themes)], themes


@pytest.mark.parametrize("model", [embed, None])
def test_themes_decide_only_when_leaned_on(model):
    (songs, style), (lyrics, themes) = library(), cutting_across(model)
    vectors = build_vectors(songs, model, lyrics=lyrics)
    assert purity(group(vectors.points(), 3), style) == 1
    assert purity(group(vectors.points("themes"), 3), themes) == 1


def test_songs_are_not_grouped_by_whether_they_have_lyrics():
    (songs, style), (lyrics, _) = library(), cutting_across()
    sung = np.arange(120) // 4 % 2 == 0
    vectors = build_vectors(songs, embed, lyrics=np.where(sung, lyrics, None).tolist())
    assert np.array_equal(vectors.known["lyrics"], sung)
    assert purity(group(vectors.points(), 3), style) == 1


def test_lyrics_keep_languages_apart_where_titles_cannot():
    songs, _ = library()
    languages = [("en", "es", "ja")[row % 3] for row in songs.index]
    vectors = build_vectors(songs, embed, lyrics=[read(VERSES[code]) for code in languages])
    assert vectors.languages[:3] == ["English", "Spanish", "Japanese"]
    assert purity(group(vectors.points("language"), 3), languages) == 1


def test_a_song_without_lyrics_takes_its_artists_language():
    songs = table([{"title": "The night is young", "artists": (name,)} for name in "AAB"])
    vectors = build_vectors(songs, None, lyrics=[read(VERSES["es"]), None, None])
    assert vectors.languages == ["Spanish", "Spanish", "English"]


def test_one_song_in_english_does_not_overrule_a_title_in_another_script():
    songs = table([{"title": "Paper Boats"}, {"title": "川のそばで歌っていた"}])
    vectors = build_vectors(songs, None, lyrics=[read(VERSES["en"]), None])
    assert vectors.languages == ["English", "Japanese"]


def test_a_rare_language_is_believed_unless_the_lyrics_may_be_romanised():
    rare = replace(read("kodomotachi wa kawa no soba de utatteita"), language="sw")
    songs = table([{"title": "川のそばで歌っていた"}, {"title": "The night", "artists": ("B",)}])
    assert build_vectors(songs, None, lyrics=[rare, rare]).languages == ["Japanese", ""]


def test_a_library_without_lyrics_has_no_trace_of_them():
    songs, _ = library()
    vectors = build_vectors(songs, embed, lyrics=[None] * len(songs))
    assert not vectors.terms
    assert not [name for name in vectors.blocks if name.startswith("lyrics")]
    assert np.array_equal(vectors.points("themes"), build_vectors(songs, embed).points())


@pytest.mark.parametrize("model", [embed, None])
@pytest.mark.parametrize("size", [2, 120])
@pytest.mark.parametrize(
    "texts",
    [["lantern"], ["lantern"] * 2, ["lantern", CHEROKEE], ["", VERSES["th"] * 2000]],
    ids=["one word", "twins", "unsupported", "huge"],
)
def test_odd_lyrics_end_well(texts, size, model):
    lyrics = [read_lyrics(text, model) for text in texts] + [None] * (size - len(texts))
    vectors = build_vectors(library()[0][:size], model, lyrics=lyrics)
    assert all(np.isfinite(vectors.points(lean)).all() for lean in ("", *LEANS))


def test_stored_vectors_keep_what_the_lyrics_gave():
    vectors = build_vectors(library()[0], embed, lyrics=[None, *cutting_across()[0][1:]])
    restored = Vectors.from_bytes(vectors.to_bytes())
    assert np.array_equal(restored.points("themes"), vectors.points("themes"))
    assert not (restored.terms["lyrics_words"] != vectors.terms["lyrics_words"]).nnz


def test_vectors_stored_before_there_were_lyrics_are_read():
    vectors = build_vectors(library()[0], None)
    del vectors.known["lyrics"]
    assert Vectors.from_bytes(vectors.to_bytes()).known["lyrics"].tolist() == [False] * 120
