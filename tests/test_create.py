"""Playlists from songs or words, and other people's playlists."""

import re
from typing import get_args

import pytest

from analysis import order, vectors
from analysis.finding import Method
from analysis.lyrics import published
from playlister.jobs import queue
from playlister.web import create_forms, filing_forms, forms
from playlister.workflows import follow
from tests.standin.awkward import LOCAL_FILE
from tests.support.collector import field
from tests.support.person import calls, pass_time, text_of, work


@pytest.fixture
def studied(carol):
    return carol.study()


def found(person, **query):
    return [int(song) for song in field(person.read("/create/", **query), "songs").split(",")]


def make(person, **query):
    page = person.read("/create/", **query)
    person.post("/create/make/", name="Mine", **{n: field(page, n) for n in ("songs", "recipe")})
    work(person.world)


def their_playlist(person, name, entries, owner="someone-else", follows=True):
    playlist = person.world.add_playlist(owner, name)
    playlist.entries = list(entries)
    person.world.users[person.name].follows += [playlist.id] * follows
    return playlist


def test_a_seed_is_found_by_typing_and_leads_to_songs_like_it(studied, tastes):
    seed = studied.library.songs.get(pk=studied.song(tastes.unfiled["Gym"][1]))
    assert f'value="{seed.pk}"' in studied.read("/create/search/", q=seed.title.lower())
    songs = found(studied, seeds=seed.pk, length=8)
    assert songs[0] == seed.pk and len(songs) == 8
    assert set(studied.uris(songs)) <= {*studied.holds("Gym"), *tastes.unfiled["Gym"]}
    assert re.search(
        r"Nearest playlists:\s+<a [^>]+><bdi>Gym.*?% in common",
        studied.read("/create/", seeds=seed.pk),
    )


def test_rows_refine_the_result_and_the_limits_hold(studied):
    first = found(studied, words="jazz", length=10)
    refined = found(studied, words="jazz", length=10, less=first[0], more=first[-1])
    assert first[0] not in refined and refined[0] == first[-1]
    capped = studied.library.songs.filter(pk__in=found(studied, words="jazz", per_artist=1))
    assert len({song.artists[0] for song in capped}) == len(capped)
    hour = studied.library.songs.filter(
        pk__in=found(studied, words="jazz", length=60, unit="minutes")
    )
    assert 52 < sum(song.duration_ms for song in hour) / 60_000 < 68


def test_a_whole_playlist_is_extended(studied):
    songs = studied.uris(found(studied, playlist=studied.mirror("Gym").pk, length=3))
    assert songs[:-3] == studied.holds("Gym")
    studied.edit_in_spotify("Gym", add=[LOCAL_FILE])
    make(studied.study(), playlist=studied.mirror("Gym").pk, length=3)
    assert "A local file" in studied.read(studied.url("set-aside/"))


def test_a_failure_to_learn_the_words_is_shown(carol, monkeypatch):
    monkeypatch.setattr("playlister.plans.extras.train", lambda *_: 1 / 0)
    page = carol.study().read("/words/")
    assert "Something went wrong" in page and "Try again" in page


@pytest.mark.parametrize(
    ("query", "said"),
    [
        ({}, "Rediscover old likes"),
        ({"words": "90s rap"}, "Understood as"),
        ({"words": "zzkqx vrrpt"}, "No good match"),
        ({"words": "🦄🦄"}, "No good match"),
        ({"seeds": 10**9}, "not in your library"),
        ({"playlist": 10**9}, "no longer in your library"),
        ({"words": "jazz", "length": 500}, "all that your library has"),
        ({"words": "jazz", "length": "many"}, "Enter a whole number"),
    ],
)
def test_each_query_gets_a_result_or_a_plain_message(studied, query, said):
    assert said in studied.read("/create/", **query)


def test_rediscovered_songs_are_in_no_playlist(studied):
    assert set(studied.uris(found(studied, among="forgotten"))) <= set(studied.waiting)


def test_the_result_is_an_ordinary_plan(studied):
    songs = found(studied, words="metal", length=12)
    make(studied, words="metal", length=12)
    assert [(p.name, sorted(p.songs)) for p in studied.layout.shown] == [("Mine", sorted(songs))]
    assert "The map" not in studied.read(studied.url())
    studied.save()
    assert studied.spotify_matches_plan()
    studied.undo()
    assert not studied.in_spotify()
    assert "discarded" in text_of(studied.post(studied.url("discard/")))


def test_a_saved_one_is_kept_fresh_by_autopilot(studied, tastes):
    make(studied, words="metal, rap", length=70)
    studied.save()
    studied.post(studied.url("keep-fresh/"), on="")
    pass_time(studied.world, 600)
    studied.like(new := tastes.unfiled["Gym"][0])
    studied.post("/autopilot/switch/", hours=24)
    queue.sweep()
    work(studied.world)
    assert new in studied.holds("P: Mine")
    assert studied.spotify_matches_plan(in_order=False)
    assert "Autopilot refreshed a playlist" in studied.read("/history/")
    studied.post(f"/saves/{studied.plan.saves.latest('pk').pk}/undo/")
    work(studied.world)
    assert "Keeping it fresh is paused" in studied.read(studied.url())


def test_a_song_has_words_and_a_word_has_songs(studied):
    page = studied.read(f"/songs/{studied.song(studied.holds('Gym')[0])}/")
    assert "/words/?word=gym" in page
    page = studied.read("/words/", word="Gym")
    songs = [int(song) for song in re.findall(r"/songs/(\d+)/", page)]
    assert "Neighbouring words" in page and studied.uris(songs)[0] in studied.holds("Gym")
    assert "too few of your playlists" in studied.read("/words/", word="zzkqx")


def test_the_words_page_offers_words_that_work(studied):
    examples = re.findall(r'href="(/words/\?word=.*?)"', studied.read("/words/"))
    assert examples and all("Its songs" in studied.read(address) for address in examples)


def test_the_forms_offer_what_the_analysis_has():
    assert set(forms.ORDERS) == set(order.ORDERS)
    assert set(forms.LEANS) == {"", *vectors.LEANS}
    assert set(filing_forms.FILING_METHODS) == {"", *published.METHODS}
    assert set(create_forms.FINDING_METHODS) == set(get_args(Method))


def test_followed_playlists_are_read_on_request_and_lead_to_discoveries(studied, tastes):
    unknown = tastes.unfiled["Gym"][0]
    entries = studied.spotify("Gym").entries + studied.world.new_entries([unknown])
    their_playlist(studied, "Lifting", entries)
    their_playlist(studied, "Discover Weekly", entries, owner="spotify")
    assert "Lifting" not in studied.study().read("/followed/")
    studied.post("/followed/read/")
    work(studied.world)
    page = studied.read("/followed/")
    assert f"{len(entries)} songs" in page and "Spotify will not show it" in page
    assert unknown not in studied.uris(found(studied, words="gym", length=500))

    page = studied.read("/discover/")
    assert unknown.rpartition(":")[2] in page
    studied.post("/discover/make/", songs=re.findall(r'name="songs" value="(.*?)"', page))
    work(studied.world)
    assert studied.uris(studied.layout.shown[0].songs) == [unknown]
    assert "playlists from" in studied.organize(source=(lifting := studied.mirror("Lifting").pk))
    assert "has a plan" in text_of(studied.post(f"/followed/{lifting}/forget/"))
    assert "Lifting" not in text_of(studied.post(f"/followed/{lifting}/forget/", with_plan=""))


def test_a_link_is_read_within_the_budget(studied, monkeypatch):
    monkeypatch.setattr(follow, "BUDGET", 4)
    entries = studied.world.users["carol"].likes
    long = their_playlist(studied, "Long", entries, follows=False)
    assert "not a playlist’s link" in text_of(studied.post("/followed/read/", link="hello"))
    before = calls(studied.world, "spotify GET /playlists")
    studied.post("/followed/read/", link=f"https://open.spotify.com/playlist/{long.id}?si=1")
    work(studied.world)
    assert "too long to read" in studied.read("/followed/")
    assert 0 < calls(studied.world, "spotify GET /playlists") - before <= 4
