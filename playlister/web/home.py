"""The first page, and the ways to start organising."""

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from accounts.client import current_client
from playlister.library import store
from playlister.library.demo import demo_collection
from playlister.library.importing import import_collection
from playlister.library.models import Library, Origin
from playlister.plans.layout import PlanError
from playlister.web.access import current_library, own_library, user_of
from playlister.web.errors import explaining
from playlister.workflows.organize import start_organizing


@login_not_required
@require_safe
def home(request: HttpRequest) -> HttpResponse:
    context: dict[str, object] = {"has_app": current_client() is not None}
    if request.user.is_authenticated:
        library = own_library(request)
        likes = (
            store.members(library, None).filter(staged_by=None).values("song").distinct().count()
        )
        playlists = store.own_playlists(library)
        if likes or playlists or library.follows_spotify:
            plans = library.plans.select_related("source").order_by("-pk")
            context |= {"likes": likes, "playlists": playlists, "plans": plans}
            return render(request, "home.html", context)
    return render(request, "welcome.html", context)


@require_POST
@explaining
def organize(request: HttpRequest) -> HttpResponse:
    library, source = own_library(request), None
    if wanted := request.POST.get("source"):
        library = current_library(request)
        sources = store.own_playlists(library) + store.playlists_from(library, Origin.FOLLOWED)
        source = next((playlist for playlist in sources if str(playlist.pk) == wanted), None)
        if not source:
            raise PlanError("That playlist is no longer in your library.")
    elif not (library.follows_spotify or store.members(library, None).exists()):
        raise PlanError("There are no liked songs yet. Sign in with Spotify, or import a file.")
    return redirect("plan", start_organizing(library, source).pk)


@require_POST
def demo(request: HttpRequest) -> HttpResponse:
    library, _ = Library.objects.get_or_create(user=user_of(request), is_demo=True)
    if not (plan := library.plans.filter(source=None).first()):
        import_collection(library, demo_collection())
        plan = start_organizing(library)
    return redirect("plan", plan.pk)
