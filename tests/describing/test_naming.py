import numpy as np
import pytest

from analysis.naming import name_playlists
from analysis.profile import Profiler
from tests.describing.builders import library, songs


def titles_of(table, labels, taken=(), languages=()):
    return name_playlists(Profiler(table, languages), labels, taken)


def names(*playlists, taken=()):
    return [title.name for title in titles_of(*library(*playlists), taken)]


def test_a_name_is_the_genre_that_sets_the_playlist_apart():
    boom_bap, trap = songs(genres=("hip hop", "boom bap")), songs(genres=("hip hop", "trap"))
    assert names(boom_bap, trap) == ["Boom Bap", "Trap"]


def test_siblings_of_different_decades_say_so():
    old, new = songs(genres=("rock",), year=1974), songs(genres=("rock",), year=1996)
    assert names(old, new) == ["70s Rock", "90s Rock"]


def test_a_playlist_that_is_named_alone_still_differs_from_its_sibling():
    table, labels = library(songs(genres=("rock",), year=1974), songs(genres=("rock",), year=1996))
    [title] = name_playlists(Profiler(table), labels, first=1)
    assert title.name == "70s Rock"


def test_siblings_that_sound_different_say_so():
    quiet, loud = songs(genres=("piano",), energy=0.1), songs(genres=("piano",), energy=0.8)
    assert names(quiet, loud) == ["Quiet Piano", "Energetic Piano"]


def test_siblings_that_differ_only_in_artists_are_not_numbered():
    def folk(artist):
        return songs(genres=("folk",), artists=[(artist,)] * 5 + [()] * 15)

    assert names(folk("Oda Wren"), folk("Pell")) == ["Folk", "Folk with Pell"]


@pytest.mark.parametrize(
    ("tag", "name"),
    [
        *(("rnb", "R&B"), ("uk garage", "UK Garage"), ("k-pop", "K-Pop"), ("edm", "EDM")),
        *(("hip-hop", "Hip Hop"), ("drum & bass", "Drum and Bass")),
        ("children's music", "Children's Music"),
    ],
)
def test_genres_are_written_as_people_write_them(tag, name):
    assert names(songs(genres=(tag,))) == [name]


def test_small_genres_are_called_by_their_family():
    kinds = [("float house",), ("filter house",), ("acid house",), ("witch house",)]
    assert names(songs(genres=kinds * 5), songs(genres=("techno",)))[0] == "House"


def test_a_scene_qualifies_a_genre_or_stands_in_for_one():
    coarse, varied = (
        songs(genres=("french", "pop")),
        songs(genres=[("salsa",), ("cumbia",), ("tango",), ("bolero",)] * 5),
    )
    assert names(coarse, varied, songs(genres=("pop",)))[:2] == ["French Pop", "Latin Mix"]


def test_a_playlist_of_two_genres_is_called_by_both():
    assert names(songs(genres=[("funk",), ("soul",)] * 10)) == ["Funk & Soul"]


@pytest.mark.parametrize(
    ("first", "second", "name"),
    [
        ("deep house", "tech house", "Deep & Tech House"),
        ("german hip hop", "german pop", "German Hip Hop & Pop"),
    ],
)
def test_a_word_that_two_genres_share_is_said_once(first, second, name):
    others = songs(60, genres=[("acid house",), ("german punk",)] * 30)
    assert names(songs(genres=[(first,), (second,)] * 10), others)[0] == name


def test_only_genres_of_one_rank_are_paired():
    assert names(songs(genres=[("rock",), ("quiet storm",)] * 10)) == ["Rock & Soul"]
    assert "Irish" not in names(songs(genres=[("new wave",), ("irish rock",)] * 10))[0]


def test_a_very_broad_genre_is_qualified():
    assert names(songs(genres=("electronic",), danceability=0.8)) == ["Groovy Electronic"]


def test_a_lone_mood_is_given_an_artist():
    playlist = songs(energy=0.1, artists=[("{Pell}",)] * 4 + [(f"Act {n}",) for n in range(16)])
    assert names(playlist) == ["Quiet: {Pell} & More"]


def test_songs_of_several_early_decades_are_oldies():
    playlist = songs(energy=0.1, year=[1945, 1955, 1965, 1975, 1985] * 4)
    assert names(playlist) == ["Quiet Oldies"]


def test_a_language_is_named_unless_it_is_the_librarys_main_one():
    table, labels = library(songs(30, genres=("ska",)), songs(genres=("ska",)), songs())
    languages = ["English"] * 30 + ["Spanish"] * 20 + ["Polish"] * 20
    titles = titles_of(table, labels, languages=languages)
    assert [title.name for title in titles] == ["Ska", "Ska in Spanish", "Songs in Polish"]
    assert titles[1].description == "Mostly ska. Mainly in Spanish."


def test_instrumentals_are_in_no_language():
    table, labels = library(songs(30), songs(instrumentalness=0.9, energy=0.6))
    title = titles_of(table, labels, languages=["English"] * 30 + ["French"] * 20)[1]
    assert "French" not in title.name + title.description


def test_a_few_tagged_songs_do_not_speak_for_the_rest():
    assert names(songs(genres=[("polka",)] * 4 + [()] * 16, energy=0.1)) == ["Quiet Mix"]


def test_the_words_of_a_name_are_true_of_the_same_songs():
    # Most songs are jazz and most are quiet, but few are quiet jazz.
    mixed = songs(genres=[("jazz",)] * 12 + [("ska",)] * 8, energy=[0.6] * 8 + [0.1] * 12)
    assert names(mixed, songs(genres=("jazz",), energy=0.9))[0] != "Quiet Jazz"


def test_noise_is_never_a_name():
    [title] = titles_of(*library(songs(genres=("seen live", "female vocalists"), year=1985)))
    assert title.name == "80s Mix"
    assert "live" not in title.description


def test_a_playlist_by_one_artist_bears_their_name():
    first, second = songs(artists=("oda wren",)), songs(artists=("Pell",))
    assert names(first, second) == ["oda wren", "Pell"]


def test_without_tags_the_sound_and_decade_make_the_name():
    playlists = [songs(energy=energy, year=year) for energy in (0.1, 0.8) for year in (1975, 1995)]
    assert names(*playlists) == ["Quiet 70s", "Quiet 90s", "Energetic 70s", "Energetic 90s"]


def test_taken_names_are_avoided_whatever_their_case():
    assert names(songs(genres=("jazz",), year=1959), taken=["JAZZ"]) == ["50s Jazz"]


def test_numbers_are_the_last_resort():
    assert names(songs(genres=("ska",)), songs(genres=("ska",))) == ["Ska", "Ska 2"]
    assert names(songs(), songs(), taken=["mix"]) == ["Mix 2", "Mix 3"]


def test_songs_in_no_playlist_get_no_title():
    assert titles_of(songs(3), np.full(3, -1)) == []
    assert titles_of(songs(0), np.zeros(0, dtype=int)) == []


def test_a_label_without_songs_still_gets_a_title():
    titles = titles_of(songs(2, genres=[("ska",), ("dub",)]), np.array([0, 2]))
    assert [title.name for title in titles] == ["Ska", "Mix", "Dub"]


def test_a_description_gives_genres_years_sound_and_artists():
    playlist = songs(
        genres=[("uk garage",), ("french house",)] * 10,
        year=[1998, 2001] * 10,
        danceability=0.8,
        artists=[("Pell",), ("Oda Wren",)] * 10,
    )
    [title] = titles_of(*library(playlist))
    assert title.description == (
        "Mostly UK garage and French house, largely from 1998 to 2001. Groovy on the whole. "
        "With Pell and Oda Wren."
    )


@pytest.mark.parametrize("artist", ["<b>Two\nLines</b>", "Long " * 60, "x" * 300, "<>"])
def test_titles_stay_within_what_a_music_service_accepts(artist):
    for title in titles_of(*library(songs(artists=(artist,)), songs(artists=(artist,)))):
        assert 0 < len(title.name) <= 60
        assert title.name == title.name.strip()
        assert 0 < len(title.description) <= 200
        assert not set("<>\n") & set(title.name + title.description)
