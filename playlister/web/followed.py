"""Other people's playlists: those that the person follows, and any by its link."""

from django.db.models import Count, F, Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from playlister.library.models import Origin
from playlister.plans.layout import PlanError
from playlister.plans.models import Learning
from playlister.sources.spotify import PAGE
from playlister.web.access import own_library, own_playlist
from playlister.web.errors import explaining_on
from playlister.web.syncing import standing
from playlister.workflows import follow
from playlister.workflows.library_jobs import LIST_FOLLOWED, READ_FOLLOWED, SYNC
from playlister.workflows.sync import sync_anew


@require_safe
def followed(request: HttpRequest) -> HttpResponse:
    library = own_library(request)
    playlists = library.playlists.filter(origin=Origin.FOLLOWED).order_by("unread", "name", "pk")
    size = Count("memberships", filter=Q(memberships__staged_by=None))
    started = filter(None, (each.latest(library) for each in (LIST_FOLLOWED, READ_FOLLOWED)))
    context = standing(library, SYNC.latest(library)) | {
        "playlists": playlists.annotate(size=size, planned=F("plan")),
        "most_songs": follow.BUDGET * PAGE,
        "job": max(started, key=lambda job: job.pk, default=None),
    }
    return render(request, "playlists/followed.html", context)


@require_POST
@explaining_on("followed")
def read(request: HttpRequest) -> HttpResponse:
    library = own_library(request)
    if not library.follows_spotify:
        raise PlanError("Sign in with Spotify to read other people’s playlists.")
    Learning.objects.get_or_create(library=library)
    if "link" in request.POST:
        follow.follow_link(library, request.POST["link"])
    else:
        LIST_FOLLOWED.start(library)
    return redirect("followed")


@require_POST
@explaining_on("followed")
def forget(request: HttpRequest, list_id: int) -> HttpResponse:
    playlist = own_playlist(request, list_id)
    if playlist.origin != Origin.FOLLOWED:
        raise Http404
    if hasattr(playlist, "plan") and "with_plan" not in request.POST:
        raise PlanError("That playlist has a plan, which would be lost with it. Nothing was done.")
    playlist.delete()
    sync_anew(playlist.library)
    return redirect("followed")
