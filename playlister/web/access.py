"""Fetches each object with its ownership check. Someone else's is a 404."""

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from accounts.models import User
from playlister.library.models import Library, Upload
from playlister.plans.models import Plan, Version
from playlister.publishing.models import MadePlaylist, Save


def user_of(request: HttpRequest) -> User:
    if not isinstance(request.user, User):
        raise PermissionDenied
    return request.user


def own_library(request: HttpRequest) -> Library:
    return Library.objects.get_or_create(user=user_of(request), is_demo=False)[0]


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


def own_made_playlist(request: HttpRequest, playlist_id: int) -> MadePlaylist:
    return get_object_or_404(MadePlaylist, pk=playlist_id, user=user_of(request))


def own_upload(request: HttpRequest, upload_id: int) -> Upload:
    return get_object_or_404(Upload, pk=upload_id, library__user=user_of(request))
