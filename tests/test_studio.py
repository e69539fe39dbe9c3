from dataclasses import replace

import pytest

from playlister.library.demo import demo_collection
from playlister.plans.filters import BY_HAND, NOISE
from playlister.sources.records import Collection, Entry, Track
from tests.support.person import text_of


@pytest.fixture
def person(owner, connected):
    owner.upload(demo_collection(300))
    owner.organize()
    return owner


def homes(layout):
    return {song: playlist.key for playlist in layout.shown for song in playlist.songs}


def whole(layout, songs=300):
    aside = [song for ids in layout.set_aside.values() for song in ids]
    placed = [song for playlist in layout.shown for song in playlist.songs]
    names = {playlist.name.casefold() for playlist in layout.filled}
    assert len(set(placed + aside)) == len(placed + aside) == songs
    return len(names) == len(layout.filled) and all(p.description for p in layout.filled)


def as_set(playlist):
    return set(playlist.songs)


EDITS = {
    "rename": lambda person, a, b: person.edit(a, "rename", name="Mine"),
    "merge": lambda person, a, b: person.edit(a, "merge", into=b.key),
    "split": lambda person, a, b: person.edit(a, "split"),
    "drop": lambda person, a, b: person.edit(a, "drop"),
    "lock": lambda person, a, b: person.edit(a, "lock"),
    "order": lambda person, a, b: person.edit(a, "order", order="liked"),
    "move": lambda person, a, b: person.act("move/", songs=a.songs[:3], to=b.key),
    "move all": lambda person, a, b: person.act("move/", songs=a.songs, to=b.key),
    "move to new": lambda person, a, b: person.act("move/", songs=a.songs[:3], to=0),
    "leave out": lambda person, a, b: person.act("move/", songs=a.songs[:3], to=-1),
    "regroup": lambda person, a, b: person.adjust(count=3, lean="era"),
}


def test_each_edit_keeps_the_plan_whole_outlives_a_run_and_can_be_undone(person, subtests):
    before = person.layout
    for name, edit in EDITS.items():
        with subtests.test(name):
            assert "Undo this edit" in text_of(edit(person, *before.shown[:2]))
            edited = person.layout
            assert edited != before
            assert whole(edited)
            person.organize()
            assert person.layout == edited
            person.act("undo/")
            assert person.layout.model_copy(update={"last_key": before.last_key}) == before
    assert "nothing to undo" in text_of(person.act("undo/"))


@pytest.mark.parametrize("options", [{"count": 5}, {"count": 25}, {"lean": "liked"}])
def test_edits_outlive_regrouping(person, options):
    renamed, locked, dropped, merged, other, source = person.layout.shown[:6]
    person.edit(renamed, "rename", name="Mine")
    person.edit(locked, "lock")
    person.edit(dropped, "drop")
    person.edit(other, "merge", into=merged.key)
    person.act("move/", songs=source.songs[0], to=renamed.key)
    person.act("move/", songs=source.songs[1], to=-1)
    person.adjust(**options)

    layout = person.layout
    assert whole(layout)
    assert layout.playlist(renamed.key).name == "Mine"
    assert layout.playlist(locked.key).songs == locked.songs
    assert [as_set(each) for each in layout.dropped] == [as_set(dropped)]
    assert as_set(layout.playlist(merged.key)) == as_set(merged) | as_set(other)
    assert homes(layout)[source.songs[0]] == renamed.key
    assert layout.set_aside[BY_HAND] == [source.songs[1]]


def test_new_likes_join_playlists_but_no_locked_one_and_no_old_song_moves(person):
    person.edit(locked := person.layout.shown[0], "lock")
    before = homes(person.layout)
    person.upload(Collection(demo_collection(330).likes, []))
    person.organize()
    assert homes(person.layout).items() >= before.items()
    assert person.layout.playlist(locked.key).songs == locked.songs
    person.act("undo/")
    assert not person.layout.playlist(locked.key).locked
    assert whole(person.layout, 330)


def test_a_library_that_has_mostly_changed_is_regrouped(person):
    person.upload(demo_collection(800))
    assert "Regrouped, since much is new" in person.organize()
    assert whole(person.layout, 800)


@pytest.mark.parametrize("count", [1, 4, 30])
def test_it_makes_as_many_playlists_as_asked(person, count):
    person.adjust(count=count)
    assert len(person.layout.shown) == count
    assert whole(person.layout)


def test_filters_set_songs_aside_with_their_reason_and_give_them_back(person):
    songs, before = person.library.songs, homes(person.layout).keys()
    artist = songs.first().artists[0]
    songs_by = {song.pk for song in songs.all() if artist in song.artists}
    filed = songs.filter(memberships__playlist__is_likes=False)
    for options, expected in [
        ({"without_artists": f"Nobody; {artist.upper()}"}, songs_by),
        ({"without_genres": "jazz"}, {song.pk for song in songs.all() if "jazz" in song.genres}),
        ({"without_explicit": True}, {song.pk for song in songs.filter(explicit=True)}),
        ({"unfiled_only": True}, {song.pk for song in filed}),
    ]:
        person.adjust(**options)
        assert before - homes(person.layout).keys() == expected != set()
        assert whole(person.layout)
    person.adjust()
    assert homes(person.layout).keys() == before


def test_a_filter_that_is_lifted_again_has_cost_no_edit(person):
    renamed, dropped, merged, other = person.layout.shown[:4]
    person.edit(renamed, "rename", name="Mine")
    person.edit(dropped, "drop")
    person.edit(other, "merge", into=merged.key)
    songs = person.library.songs.filter(pk__in=renamed.songs + dropped.songs + other.songs[:5])
    person.adjust(without_artists=";".join({song.artists[0] for song in songs}))
    assert "Mine" not in [playlist.name for playlist in person.layout.shown]
    assert whole(person.layout)
    person.adjust()
    layout = person.layout
    assert layout.playlist(renamed.key).name == "Mine"
    assert [as_set(each) for each in layout.dropped] == [as_set(dropped)]
    assert as_set(layout.playlist(merged.key)) == as_set(merged) | as_set(other)
    assert whole(layout)


def test_both_halves_of_a_dropped_playlist_stay_dropped(person):
    person.edit(playlist := person.layout.shown[0], "drop")
    person.edit(playlist, "split")
    assert len(person.layout.dropped) == 2


def test_very_short_tracks_can_be_left_out(person):
    person.upload(Collection([Entry(Track(title="Intro", artists=("A",), duration_ms=9000))], []))
    person.organize()
    person.adjust(without_short=True)
    assert person.layout.set_aside == {"Very short": [person.library.songs.get(title="Intro").pk]}


def test_the_published_methods_can_be_chosen(person):
    assert "The elbow" in text_of(person.adjust(method="kmeans"))
    assert whole(person.layout)
    person.adjust(method="hdbscan")
    assert whole(person.layout)
    noise = person.layout.set_aside[NOISE]
    assert NOISE in person.read(person.url("set-aside/"))
    person.act("move/", songs=noise[0], to=person.layout.shown[0].key)
    assert noise[0] in person.layout.shown[0].songs


def test_what_cannot_be_done_is_said_and_changes_nothing(person):
    first, second = person.layout.shown[:2]
    person.edit(second, "lock")
    before = person.layout
    for response, words in [
        (person.adjust(count=400), "ask for fewer playlists"),
        (person.adjust(count=0), "greater than or equal to 1"),
        (person.adjust(lean="sideways"), "valid choice"),
        (person.edit(first, "rename", name=second.name.upper()), "Another playlist"),
        (person.edit(first, "rename", name=" "), "needs a name"),
        (person.edit(first, "merge", into=second.key), "is locked"),
        (person.edit(first, "merge", into=999), "no longer in the plan"),
        (person.act("move/", songs=second.songs[0], to=first.key), "locked playlist stay"),
        (person.act("move/", songs="one", to=first.key), "whole number"),
        (person.post(person.url("undo/"), version=0), "had changed meanwhile"),
    ]:
        assert words in text_of(response)
    assert person.layout == before


def test_search_finds_a_song_and_why_explains_it(person):
    playlist = person.layout.shown[0]
    song = next(s for s in person.library.songs.filter(pk__in=playlist.songs) if s.genres)
    page = person.read(person.url("search/"), q=f"{song.artists[0].upper()} {song.title}")
    assert f"why/{song.pk}/" in page
    assert playlist.name in page
    assert song.genres[0] in person.read(person.url(f"why/{song.pk}/")).lower()


def strip(**fields):
    return [Entry(replace(e.track, **fields), e.added_at) for e in demo_collection(80).likes]


@pytest.mark.parametrize(
    "likes",
    [
        strip(features={}),
        strip(genres=()),
        strip(features={}, genres=(), release_date="", duration_ms=None, album=""),
        [Entry(replace(e.track, artists=("Solo",), title=str(n))) for n, e in enumerate(strip())],
        [Entry(replace(strip()[0].track, track_id=f"{n:022}", title="")) for n in range(40)],
    ],
    ids=["no features", "no tags", "titles alone", "one artist", "identical songs"],
)
def test_a_poor_library_still_gets_a_plan_and_its_pages(owner, connected, likes):
    owner.upload(Collection(likes, []))
    owner.organize()
    assert whole(owner.layout, len(likes))
    playlist = owner.layout.shown[0]
    for rest in ("compare/", "library/", "map/", f"why/{playlist.songs[0]}/", "playlists/1/"):
        assert owner.get(owner.url(rest)).status_code == 200
    for response in (
        owner.edit(playlist, "split"),
        *(owner.adjust(lean=lean) for lean in ("genre", "mood", "era", "language", "liked")),
        *(owner.adjust(method=method) for method in ("kmeans", "hdbscan")),
        owner.adjust(count=30),
    ):
        assert response.status_code == 200
        assert whole(owner.layout, len(likes))
