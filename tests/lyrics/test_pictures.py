from math import dist

import pytest

from analysis.lyrics.pictures import picture_playlists
from tests.lyrics.texts import THEMES, VERSES, read, theme_words, themed_library

pytestmark = pytest.mark.filterwarnings("error")


@pytest.fixture(scope="module")
def pictures():
    """The last song of each theme is new."""
    lyrics, themes = themed_library(21)
    return picture_playlists(lyrics, [rows[:-1] for rows in themes], [rows[-1] for rows in themes])


def nearest(spot, pictures):
    centroids = [(each.centroid.x, each.centroid.y) for each in pictures.playlists]
    return centroids.index(min(centroids, key=lambda centre: dist(centre, (spot.x, spot.y))))


def test_ten_words_represent_each_playlist(pictures):
    for theme, picture in zip(THEMES, pictures.playlists, strict=True):
        assert len({word.text for word in picture.words} & theme_words(theme)) == 10
        assert len(picture.words) == 10


def test_a_cloud_leads_with_its_own_words_and_has_no_stop_words(pictures):
    for theme, picture in zip(THEMES, pictures.playlists, strict=True):
        words = [word.text for word in picture.cloud.words]
        assert words[0] in theme_words(theme)
        assert not {"the", "and", "be", "you"} & set(words)


def test_words_and_new_songs_lie_by_their_centroid(pictures):
    assert [song.row for song in pictures.new_songs] == [20, 41, 62]
    for index, picture in enumerate(pictures.playlists):
        song = pictures.new_songs[index]
        assert song.nearest == index
        for spot in [*picture.words, song]:
            assert nearest(spot, pictures) == index
            assert max(abs(spot.x), abs(spot.y)) <= 1


def test_no_line_is_given_away(pictures):
    assert " " not in pictures.model_dump_json()


def test_what_has_no_lyrics_has_no_place():
    lyrics, (sea, farm, _) = themed_library()
    pictures = picture_playlists([*lyrics, None, read("zeppelin")], [[36], sea, farm], [36, 37, 0])
    silent = pictures.playlists[0]
    assert (silent.songs, silent.cloud.words, silent.words, silent.centroid) == (0, [], [], None)
    assert [(song.row, song.nearest) for song in pictures.new_songs] == [(0, 1)]


@pytest.mark.parametrize("copies", [1, 2])
def test_a_lone_playlist_or_its_twin_is_pictured(copies):
    lyrics, (sea, *_) = themed_library()
    for picture in picture_playlists(lyrics, [sea] * copies, [12]).playlists:
        assert len(picture.words) == 10
        assert picture.centroid


def test_a_playlist_in_another_script_has_its_own_words():
    lyrics, (sea, *_) = themed_library()
    pictures = picture_playlists(lyrics + [read(VERSES["ja"])] * 3, [sea, [36, 37, 38]], [])
    assert "手紙" in {word.text for word in pictures.playlists[1].words}
    assert "手紙" in {word.text for word in pictures.playlists[1].cloud.words}


def test_too_few_words_give_clouds_and_a_note():
    pictures = picture_playlists([read("lantern")], [[0]], [0])
    assert [word.text for word in pictures.playlists[0].cloud.words] == ["lantern"]
    assert "too few words" in pictures.note


@pytest.mark.parametrize("playlists", [[], [[0, 1], []]])
def test_a_library_without_lyrics_gives_a_note(playlists):
    pictures = picture_playlists([None, None], playlists, [0])
    assert len(pictures.playlists) == len(playlists)
    assert pictures.note
