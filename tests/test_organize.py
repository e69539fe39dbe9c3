from collections import Counter
from datetime import timedelta
from unittest.mock import Mock

import pytest
from django.utils import timezone

from playlister.jobs import queue, runner
from playlister.jobs.models import Job, State
from playlister.library import lanes, store
from playlister.library.models import Fact, Membership
from playlister.library.recordings import REASONS, SECOND_COPY
from playlister.sources.errors import Unavailable
from playlister.sources.records import Kind
from playlister.sources.spotify import Spotify
from tests.standin.traffic import Tally
from tests.support.person import Person, calls, fail, pass_time, text_of, work

LOOKUP_SERVICES = ("reccobeats", "musicbrainz", "listenbrainz", "lastfm")


def accounted_for(person):
    layout = person.layout
    return layout.placed_count + layout.aside_count == len(person.world.users[person.name].likes)


def liked_uris(person):
    held = store.held_in(store.members(person.library, None))
    return Counter(f"spotify:track:{song.track.track_id}" for song in held if song.track.track_id)


def until_provisional(person):
    person.post("/organize/")
    work(person.world, until=lambda: person.plan.provisional)


@pytest.fixture
def step_by_step(monkeypatch):
    monkeypatch.setattr(runner, "SLICE_SECONDS", -1)


def test_every_like_is_placed_once_or_listed_with_its_reason(organized):
    layout = organized.layout
    placed = [song for playlist in layout.shown for song in playlist.songs]
    assert len(placed) == len(set(placed))
    assert accounted_for(organized)
    assert {reason: len(songs) for reason, songs in layout.set_aside.items()} == {
        SECOND_COPY: 1,
        REASONS[Kind.LOCAL]: 1,
        REASONS[Kind.GONE]: 1,
    }
    assert "Take 3: Final" in organized.read(organized.url("set-aside/"))
    assert len({playlist.name.casefold() for playlist in layout.shown}) == len(layout.shown) > 3


def test_features_tags_and_own_playlists_are_all_gathered(organized):
    coverage = organized.plan.coverage
    assert 0.6 < coverage["audio"] / coverage["songs"] < 1
    assert 0.6 < coverage["tags"] / coverage["songs"] < 1
    assert coverage["company"] > 0
    names = {playlist.name for playlist in store.own_playlists(organized.library)}
    assert "Gym" in names
    assert not names & {"A Friend's Mix", "Discover Weekly"}
    assert "seen live" not in organized.read(organized.url())


def test_spotify_is_only_read_and_only_in_pages(organized, world):
    routes = {call for call in world.traffic.tally.calls if call.startswith("spotify")}
    paths = ("/me", "/me/tracks", "/me/playlists", "/playlists/{id}/items")
    assert routes == {f"spotify GET {path}" for path in paths}
    assert calls(world, "reccobeats") <= 270 / 40 * 1.5


def test_a_second_run_reads_two_pages_looks_nothing_up_and_changes_nothing(saved, world):
    before, world.traffic.tally = saved.layout, Tally()
    saved.organize()
    assert calls(world) == calls(world, "spotify") == 2
    assert saved.layout == before


def test_another_person_with_the_same_songs_gets_the_same_plan_from_the_cache(organized, world):
    bob, world.traffic.tally = Person(world), Tally()
    bob.sign_in("bob")
    bob.organize()
    assert not any(calls(world, service) for service in LOOKUP_SERVICES)
    plans = [[(p.name, each.uris(p.songs)) for p in each.layout.shown] for each in (organized, bob)]
    assert plans[0] == plans[1]


def test_expired_misses_are_asked_again_before_answers_are(organized, world):
    soon = Fact.objects.filter(expires_at__lt=timezone.now() + timedelta(days=15))
    assert {fact.value for fact in soon} == {None}
    soon.update(expires_at=timezone.now())
    first, world.traffic.tally = calls(world, "reccobeats"), Tally()
    organized.organize()
    assert 0 < calls(world, "reccobeats") < first


def test_the_first_plan_is_provisional_and_can_be_saved_only_by_stopping(alice, step_by_step):
    until_provisional(alice)
    page = alice.read(alice.url())
    assert "Provisional" in page
    assert "seconds left" in page
    assert "Save to Spotify" not in page
    assert calls(alice.world, "spotify GET /me/playlists") == 0
    assert "This plan is provisional" in text_of(alice.approve())

    seen = alice.layout
    alice.post(alice.url("stop-waiting/"))
    assert "Saved to Spotify" in alice.save()
    assert alice.layout == seen
    assert alice.spotify_matches_plan()


def test_the_progress_panel_reloads_the_page_when_the_plan_changes(alice):
    stage = alice.post("/organize/").context["stage"]
    assert "Your songs" in alice.read(alice.url("status/"), stage=stage)
    work(alice.world)
    assert alice.get(alice.url("status/"), stage=stage)["HX-Refresh"] == "true"


def test_cancel_stops_all_calls_and_a_new_run_starts_cleanly(alice, world, step_by_step):
    alice.post("/organize/")
    work(world, until=lambda: calls(world, "spotify GET /me/tracks") == 2)
    assert "Cancelled" in text_of(alice.post(alice.url("cancel/")))
    before = calls(world)
    work(world)
    assert calls(world) == before
    alice.organize()
    assert accounted_for(alice)
    assert not Membership.objects.exclude(staged_by=None).exists()


def test_a_double_click_starts_one_run(alice):
    alice.post("/organize/")
    alice.post("/organize/")
    assert Job.objects.filter(kind="organize").count() == 1


@pytest.mark.parametrize(
    ("service", "kind", "name", "lost"),
    [
        ("reccobeats", "status", "ReccoBeats", "audio"),
        ("reccobeats", "quota", "ReccoBeats", "audio"),
        ("musicbrainz", "busy", "MusicBrainz", "tags"),
        ("listenbrainz", "malformed", "ListenBrainz", "tags"),
    ],
)
def test_a_service_that_is_down_costs_a_signal_and_is_asked_again_next_time(
    alice, world, service, kind, name, lost
):
    fail(world, kind, service=service, share=1.0)
    assert f"made without {name}" in alice.organize()
    assert alice.plan.coverage[lost] == 0
    assert accounted_for(alice)

    world.traffic.heal()
    pass_time(world, 50_000)
    assert "made without" not in alice.organize()
    assert alice.plan.coverage[lost] > 150


@pytest.mark.parametrize("kind", ["status", "drop", "malformed", "rate_limit"])
def test_passing_failures_cost_nothing(alice, world, kind):
    for service in ("spotify", "reccobeats", "listenbrainz"):
        fail(world, kind, service=service, nth=2, times=2)
    assert "made without" not in alice.organize()
    assert accounted_for(alice)
    assert not world.traffic.tally.calls_while_blocked


def test_a_quota_lockout_frees_the_worker_says_when_and_resumes(alice, world):
    fail(world, "quota", route="/me/tracks", nth=3)
    alice.post("/organize/")
    work(world, until=lambda: Job.objects.filter(problem="quota").exists())
    assert "Work resumes by itself in about 14 hours" in alice.read(alice.url())
    pass_time(world, 48_926)
    work(world)
    assert accounted_for(alice)
    assert not world.traffic.tally.calls_while_blocked


def test_nothing_spins_during_a_lockout(alice, world):
    fail(world, "quota", route="/me/tracks", nth=3)
    alice.post("/organize/")
    work(world, until=lambda: world.skew > 3600)
    assert max(part.claims for part in Job.objects.exclude(parent=None)) < 5


def test_likes_read_only_in_part_are_not_taken_for_unlikes(organized, world):
    before = liked_uris(organized)
    world.users["alice"].likes.pop()
    fail(world, "status", route="/me/tracks", nth=3, times=100)
    assert "Spotify is not answering" in organized.organize()
    assert liked_uris(organized) == before


@pytest.mark.parametrize("change", ["like", "unlike"])
def test_a_list_that_shifts_while_it_is_read_loses_no_song(alice, world, step_by_step, change):
    likes = world.users["alice"].likes
    spare = [likes.pop() for _ in range(3)]
    alice.post("/organize/")
    work(world, until=lambda: calls(world, "spotify GET /me/tracks") == 2)
    if change == "like":
        likes[:0] = spare
    else:
        del likes[20:23]
    work(world)
    assert set(liked_uris(alice).values()) == {1}
    assert {entry.uri for entry in likes[15:]} <= set(liked_uris(alice))


def test_lastfm_fills_in_artists_that_musicbrainz_lacks(organized, world, settings):
    before, settings.LASTFM_API_KEY = organized.plan.coverage["tags"], "a key"
    organized.organize()
    assert organized.plan.coverage["tags"] > before
    assert 0 < calls(world, "lastfm") < len(world.catalogue.artists) / 2


@pytest.mark.parametrize("likes", [0, 1, 2, 10])
def test_a_tiny_library_gives_a_plan_or_a_plain_message(alice, world, likes):
    world.users["alice"].likes = world.users["alice"].likes[20 : 20 + likes]
    page = alice.organize()
    work(world, maps=True)
    assert alice.layout.placed_count == likes
    assert ("There are no songs here" in page) == (likes == 0)
    for rest in ("compare/", "library/", "map/", "set-aside/", "download.zip", "search/?q=a"):
        assert alice.get(alice.url(rest)).status_code == 200
    assert not Job.objects.filter(state="failed").exists()


def test_one_of_the_persons_playlists_can_be_organized_beside_the_likes(organized, world):
    likes_plan = organized.plan
    source = organized.library.playlists.get(name="<b>Odds</b> & Ends")
    organized.organize(source=source.pk)
    assert organized.plan != likes_plan
    assert organized.layout.placed_count == 8
    assert REASONS[Kind.EPISODE] in organized.layout.set_aside


def test_a_second_list_waits_its_turn_and_leaves_no_plan_behind(organized):
    organized.post("/organize/")
    response = organized.post("/organize/", source=organized.library.playlists.get(name="Gym").pk)
    assert "Another list is being organized" in text_of(response)
    assert organized.library.plans.count() == 1


def test_the_demo_runs_the_real_analysis_with_no_lookups_and_cannot_be_saved(alice, world):
    world.traffic.tally = Tally()
    alice.post("/demo/")
    work(world)
    page = alice.read(alice.url())
    assert "invented" in page
    assert "Save to Spotify" not in page
    assert alice.plan.coverage["songs"] == 800
    assert len(alice.layout.shown) > 5
    assert "cannot be saved" in text_of(alice.approve())
    assert calls(world) == 0
    assert not alice.library.songs.exists()


def test_the_map_is_there_at_once_and_sharper_later(organized):
    quick = organized.get(organized.url("map/")).json()
    work(organized.world, maps=True)
    sharp = organized.get(organized.url("map/")).json()
    assert (quick["final"], sharp["final"]) == (False, True)
    assert quick["x"] != sharp["x"]
    assert Counter(sharp["playlist"]) == {
        label: len(playlist.songs) for label, playlist in enumerate(organized.layout.shown)
    }


def test_a_playlist_that_always_fails_costs_a_few_calls_and_not_the_others(
    alice, world, monkeypatch
):
    gym = next(playlist for playlist in world.playlists.values() if playlist.name == "Gym")
    entries, tries = Spotify.entries, []

    def failing(spotify, playlist_id, offset):
        if playlist_id == gym.id:
            tries.append(offset)
            raise Unavailable("HTTP 502")
        return entries(spotify, playlist_id, offset)

    monkeypatch.setattr(Spotify, "entries", failing)
    assert "made without Spotify (for your own playlists)" in alice.organize()
    assert len(tries) < 15
    unread = alice.library.playlists.filter(read_at=None)
    assert [playlist.name for playlist in unread] == ["Gym"]


def test_a_refused_batch_costs_only_its_own_songs(alice, world):
    fail(world, "status", status=400, service="reccobeats")
    alice.organize()
    assert alice.plan.coverage["audio"] > 140


def test_the_plan_of_a_playlist_outlives_the_playlist(organized, world):
    source = organized.library.playlists.get(name="Gym")
    organized.organize(source=source.pk)
    world.users["alice"].follows.remove(source.external_id)
    organized.post(organized.url("again/"))
    work(world)
    assert "no longer in your Spotify library" in organized.read(organized.url())
    assert source not in store.own_playlists(organized.library)


def test_the_parts_of_a_run_load_unchanged_songs_once_between_them(organized, monkeypatch):
    monkeypatch.setattr(store, "tracks_in", loads := Mock(wraps=store.tracks_in))
    organized.post("/organize/")
    work(organized.world, until=lambda: not queue.active_jobs().exclude(parent=None).exists())
    assert loads.call_count == 1


def test_a_part_does_not_wait_for_songs_that_were_read_while_it_ran(alice, monkeypatch):
    alice.post("/organize/")
    reading, audio = Job.objects.get(kind="likes"), Job.objects.get(args__part="audio")

    def run_lane(*args, **options):
        runner.run_slice(reading.pk)
        return iter(())

    monkeypatch.setattr(lanes, "run_lane", run_lane)
    runner.run_slice(audio.pk)
    assert Job.objects.get(pk=audio.pk).state == State.QUEUED
