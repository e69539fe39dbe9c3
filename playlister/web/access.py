"""Fetches each object with its ownership check. Someone else's is a 404."""

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from accounts.models import User
from playlister.library.models import Library, Origin, Playlist, Song, Upload
from playlister.plans.models import Plan, Version
from playlister.publishing.models import Save, Target


def user_of(request: HttpRequest) -> User:
    if not isinstance(request.user, User):
        raise PermissionDenied
    return request.user


def own_library(request: HttpRequest) -> Library:
    library, _ = Library.objects.get_or_create(user=user_of(request), is_demo=False)
    library.user = user_of(request)  # saves fetching them, and their grant, again
    return library


def current_library(request: HttpRequest) -> Library:
    """The demo, for someone who has tried it and has no music of their own here yet."""
    own = own_library(request)
    if own.follows_spotify or own.playlists.exists():
        return own
    return Library.objects.filter(user=own.user, is_demo=True).first() or own


def own_playlist(request: HttpRequest, list_id: int) -> Playlist:
    playlists = Playlist.objects.filter(is_likes=False).exclude(origin=Origin.GENERATED)
    return get_object_or_404(playlists, pk=list_id, library__user=user_of(request))


def own_song(request: HttpRequest, song_id: int) -> Song:
    return get_object_or_404(Song, pk=song_id, library__user=user_of(request))


def own_plan(request: HttpRequest, plan_id: int) -> Plan:
    plans = Plan.objects.select_related("library__user", "source")
    return get_object_or_404(plans, pk=plan_id, library__user=user_of(request))


def own_version(request: HttpRequest, plan_id: int) -> tuple[Plan, Version]:
    plan = own_plan(request, plan_id)
    if not (version := plan.newest_version()):
        raise Http404
    return plan, version


def own_save(request: HttpRequest, save_id: int) -> Save:
    return get_object_or_404(Save, pk=save_id, user=user_of(request))


def own_made_playlist(request: HttpRequest, playlist_id: int) -> Target:
    return get_object_or_404(Target, pk=playlist_id, user=user_of(request))


def own_upload(request: HttpRequest, upload_id: int) -> Upload:
    return get_object_or_404(Upload, pk=upload_id, library__user=user_of(request))
