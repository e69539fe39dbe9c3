"""What is stored and sent, and the way to have it deleted."""

from django.conf import settings
from django.contrib import auth, messages
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from playlister.library.facts import KEEP_ANSWERS
from playlister.web.access import user_of
from playlister.workflows.delete import delete_everything
from playlister.workflows.tidy import KEEP_FOLLOWED, KEEP_LYRICS


@login_not_required
@require_safe
def privacy(request: HttpRequest) -> HttpResponse:
    kept = {"answers": KEEP_ANSWERS, "followed": KEEP_FOLLOWED, "lyrics": KEEP_LYRICS}
    return render(request, "privacy.html", {"kept": kept, "lastfm": bool(settings.LASTFM_API_KEY)})


@require_POST
def delete(request: HttpRequest) -> HttpResponse:
    if "sure" not in request.POST:
        messages.error(request, "Nothing was deleted: tick the box first.")
        return redirect("privacy")
    delete_everything(user_of(request))
    auth.logout(request)
    messages.success(request, "Your data is deleted. Your playlists in Spotify are as they were.")
    return redirect("home")
