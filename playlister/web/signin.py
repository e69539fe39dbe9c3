"""Getting in: the owner link, the set-up page and Sign in with Spotify."""

from allauth.socialaccount.adapter import get_adapter
from allauth.socialaccount.providers.oauth2.views import OAuth2CallbackView
from django.contrib import auth, messages
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_GET

from accounts import client
from accounts.models import User
from accounts.owner import hand_over, owner_for
from accounts.provider import SpotifyEndpoints
from accounts.signin import Cancelled, Stale
from playlister.jobs import pacing
from playlister.library.models import Song
from playlister.sources.errors import Refused, SourceError, Throttled
from playlister.web.access import user_of
from playlister.web.errors import problem_page
from playlister.web.forms import SetupForm
from playlister.web.navigation import back
from playlister.workflows import autopilot
from playlister.workflows.save import resume_publishing
from playlister.workflows.sync import sync_after_sign_in

_allauth_callback = OAuth2CallbackView.adapter_view(SpotifyEndpoints)


@login_not_required
@require_GET
def owner(request: HttpRequest) -> HttpResponse:
    if not (user := owner_for(request.GET.get("token", ""))):
        return problem_page(request, "owner_only", 403)
    auth.login(request, user)
    return redirect("home")


@login_not_required
def setup(request: HttpRequest) -> HttpResponse:
    if not (request.user.is_authenticated and user_of(request).is_owner):
        return problem_page(request, "owner_only", 403)
    current = client.current_client()
    form = SetupForm(request.POST or None, initial={"client_id": current.id if current else ""})
    if not client.set_in_environment() and form.is_valid():
        data = form.cleaned_data
        client.store_client(client.Client(data["client_id"], data["client_secret"]))
        messages.success(request, "Your Spotify app is set up. Now sign in.")
        return redirect("home")
    context = {
        "form": form,
        "redirect_uri": client.redirect_uri(),
        "in_environment": client.set_in_environment(),
    }
    return render(request, "setup.html", context)


@login_not_required
def start(request: HttpRequest) -> HttpResponse:
    """Not allauth's own view, which would take further scopes from the query string."""
    if request.method != "POST" or not client.current_client():
        return redirect("home")
    if blocked := pacing.current_block("spotify"):
        return _failed(request, blocked)
    provider = get_adapter().get_provider(request, "spotify")
    came_from = back(request, "home").url if "back" in request.POST else None
    response: HttpResponse = provider.redirect(request, "login", came_from)
    return response


@login_not_required
def callback(request: HttpRequest) -> HttpResponse:
    if not client.current_client():
        return redirect("home")
    before = User.objects.filter(pk=request.user.pk or 0, grant=None).first()
    try:
        response: HttpResponse = _allauth_callback(request)
    except Cancelled:
        return problem_page(request, "cancelled", 200)
    except Stale:
        return problem_page(request, "stale_sign_in", 400)
    except SourceError as error:
        if isinstance(error, Throttled):
            pacing.block("spotify", error)
        return _failed(request, error)
    if before and before.is_owner and request.user.is_authenticated and request.user != before:
        _meet_earlier_profile(request, before)
    if user_id := request.user.pk:  # go on with whatever stopped for want of a grant
        resume_publishing(user_id)
        sync_after_sign_in(user_id)
        autopilot.run_now(user_id, only_if_paused=True)
    return response


def _meet_earlier_profile(request: HttpRequest, owner: User) -> None:
    """The owner had signed in with Spotify before they first opened the owner link."""
    if not Song.objects.filter(library__user=owner, library__is_demo=False).exists():
        hand_over(owner, user_of(request))
        return
    messages.info(
        request,
        "This Spotify account already had a profile, and you are in it now. What you imported is "
        "still under the owner link: choose Back up my library there, and import that file here.",
    )


def _failed(request: HttpRequest, error: SourceError) -> HttpResponse:
    wait = error.seconds if isinstance(error, Throttled) else 0
    status = 403 if isinstance(error, Refused) else 503
    return problem_page(request, error.problem, status, wait=wait)
