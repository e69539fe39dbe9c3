"""Fetching lyrics, and the pages that stand on them."""

import pytest

from playlister.library import lyrics
from playlister.library.models import SongLyrics
from playlister.plans.extras import GENRES
from tests.support.collector import FRAMES, THEMES
from tests.support.libraries import read_rows
from tests.support.person import calls, fail, text_of, work


@pytest.fixture
def sung(owner, tastes):
    owner.upload(("library.csv", tastes.path.read_bytes()))
    return owner.study()


def texts(person):
    rows = SongLyrics.objects.filter(song__library=person.library).exclude(text="")
    return dict(rows.values_list("song__track_id", "text"))


def test_nothing_is_fetched_until_it_is_switched_on_and_then_each_song_once(carol, tastes):
    assert "songs that takes" in carol.study().read("/lyrics/")
    assert not calls(carol.world, "lrclib")
    carol.post("/lyrics/switch/", on="")
    work(carol.world, until=lambda: SongLyrics.objects.exists())
    work(carol.world)
    real = {row["track_id"]: row["lyrics"] for row in read_rows(tastes.path)}
    found, coverage = texts(carol), lyrics.coverage(carol.library)
    assert coverage["unasked"] == 0 and coverage["found"] > 0.8 * coverage["songs"]
    assert all(real[track].splitlines()[0] in text for track, text in found.items())

    before = calls(carol.world, "lrclib")
    carol.like(tastes.unfiled["Gym"][0])
    assert lyrics.coverage(carol.study().library)["asked"] == coverage["asked"] + 1
    assert calls(carol.world, "lrclib") - before <= 2

    carol.post("/lyrics/switch/", forget="")
    assert not SongLyrics.objects.exists()


@pytest.mark.parametrize("fault", ["status", "malformed", "rate_limit"])
def test_only_a_404_means_that_there_are_none(carol, fault):
    carol.study()
    failure = fail(carol.world, fault, service="lrclib", times=4)
    carol.post("/lyrics/switch/", on="")
    work(carol.world, until=lambda: failure.fired == 4)
    assert not SongLyrics.objects.exists()
    work(carol.world)
    assert lyrics.coverage(carol.library)["unasked"] == 0


def test_lyrics_are_read_once(sung, monkeypatch):
    monkeypatch.setattr(lyrics, "read_lyrics", lambda *_: 1 / 0)
    assert "Themes in the lyrics" in sung.organize()


def test_pictures_show_words_and_no_page_or_export_shows_the_text(sung):
    playlists = list(sung.library.playlists.filter(is_likes=False).order_by("name"))
    sung.post("/lyrics/pictures/choose/", playlists=[each.pk for each in playlists])
    sung.organize()
    page = sung.read("/lyrics/pictures/")
    assert "Words, playlists and new songs" in page
    for playlist, cloud in zip(playlists, page.split('<svg class="cloud"')[1:], strict=True):
        word, (picture, _, rest) = THEMES[playlist.name].split()[0], cloud.partition("</svg>")
        assert f">{word}</text>" in picture
        assert f"<td>{word}</td>" in rest.partition("</table>")[0]

    song = SongLyrics.objects.first().song_id
    page += sung.read(f"/songs/{song}/")
    assert "What it sings about" in page
    for address in ("/lyrics/", "/lyrics/genres/", "/backup.csv", sung.url("download.csv")):
        page += sung.get(address).getvalue().decode()
    assert not any(frame.partition("{")[0] in page for frame in FRAMES)


def test_untagged_songs_get_predicted_genres_and_a_report(sung):
    song = sung.library.songs.filter(lyrics__text__contains="sword").order_by("pk").first()
    sung.library.songs.filter(artists=song.artists).update(genres=[])
    page = sung.study().read("/lyrics/genres/")
    report = GENRES.get(sung.library).report
    assert report.accuracy > report.baseline
    assert "Macro F1" in page and "What is taken for what" in page
    assert "do not rely on it" not in page
    assert ", predicted: " in sung.read(f"/songs/{song.pk}/")


def test_guesses_no_better_than_the_commonest_genre_come_with_a_warning(sung):
    GENRES.get(sung.library).report.baseline = 1
    assert "do not rely on it" in sung.read("/lyrics/genres/")


@pytest.mark.parametrize("method", ["word2vec", "naive-bayes"])
def test_the_published_methods_can_do_the_filing(sung, method):
    sung.post("/playlists/tick/", method=method)
    work(sung.world)
    page = sung.read("/inbox/")
    assert "songs to file" in page and "own method is used" not in page
    assert "filed only in Playlister" in page


def test_a_library_with_no_lyrics_ends_well(carol):
    carol.study().post("/playlists/tick/", method="word2vec")
    work(carol.world)
    assert "own method is used" in carol.read("/inbox/")
    assert "None of your songs has lyrics yet" in carol.read("/lyrics/pictures/")
    assert "too little to learn from" in carol.read("/lyrics/genres/")
    carol.post("/sync/")  # which may bring more
    page = carol.read("/lyrics/genres/")
    assert "Working it out" in page and "?stage=" in page
    assert "?stage=" in carol.read("/lyrics/pictures/")
    assert "at most 8" in text_of(carol.post("/lyrics/pictures/choose/", playlists=[*range(9)]))
