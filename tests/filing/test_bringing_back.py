from datetime import timedelta
from importlib import import_module
from itertools import count

import pytest
from django.apps import apps
from django.utils import timezone

from accounts.models import User
from playlister.library import decisions
from playlister.library.models import Library, Origin, Verdict
from playlister.workflows.filing import bring_back, dismiss


@pytest.fixture
def library(db):
    return Library.objects.create(user=User.objects.create())


@pytest.fixture
def song(library):
    return library.songs.create(key="tide").pk


@pytest.fixture
def playlists(library):
    return [library.playlists.create(origin=Origin.FILE, name=name) for name in ("Gym", "Rain")]


def left(library):
    return list(library.decisions.values_list("playlist__name", "verdict"))


def test_a_removal_just_before_the_dismissal_stays(library, song, playlists):
    gym, rain = playlists
    decisions.decide(gym, [song], Verdict.REJECTED)
    dismiss(library, song, [rain])
    bring_back(library, [song])
    assert left(library) == [("Gym", Verdict.REJECTED)]


def test_the_refusals_of_a_slow_request_go_too(library, song, playlists, monkeypatch):
    start, minutes = timezone.now(), count()
    monkeypatch.setattr(timezone, "now", lambda: start + timedelta(minutes=next(minutes)))
    dismiss(library, song, playlists)
    bring_back(library, [song])
    assert left(library) == []


def test_refusals_stored_with_times_of_their_own_go_after_the_upgrade(library, song, playlists):
    gym, rain = playlists
    at = library.decisions.create(song_id=song, verdict=Verdict.DISMISSED).at
    decisions.refuse(gym, song, at - timedelta(days=1))
    decisions.refuse(rain, song, at - timedelta(milliseconds=5))
    import_module("playlister.library.migrations.0003_dismissal_times").share_times(apps, None)
    bring_back(library, [song])
    assert left(library) == [("Gym", Verdict.REJECTED)]
