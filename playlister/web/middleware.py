from typing import Any
from urllib.parse import urljoin

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.middleware import LoginRequiredMiddleware
from django.http import HttpRequest, HttpResponse
from django.http.request import split_domain_port
from django.shortcuts import redirect, render
from django.urls import reverse
from django_htmx.http import HttpResponseClientRedirect

from playlister.web.errors import View

# The hashes of the two <style> elements that Plotly adds. The first is empty.
PLOTLY_STYLES = (
    "'sha256-47DEQpj8HBSa+/TImW+5JCeuQeRkm5NMpJWZG3hSuFU=' "
    "'sha256-+T/hjl2XrgJTzSRmeB5fsPRFBPiVBrjXputZE8EKXwg='"
)


def refuse_localhost(get_response: View) -> View:
    """Spotify sends people back to 127.0.0.1, where a session begun on localhost does not exist."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if split_domain_port(request.get_host())[0] != "localhost":
            return get_response(request)
        address = settings.PUBLIC_URL + (request.get_full_path() if request.method == "GET" else "")
        context = {"address": address, "public_url": settings.PUBLIC_URL}
        return render(request, "localhost.html", context, status=400)

    return middleware


class SignInRequired(LoginRequiredMiddleware):
    def handle_no_permission(self, request: HttpRequest, view_func: Any) -> Any:
        if "HX-Request" in request.headers:
            return HttpResponseClientRedirect(reverse("home"))
        messages.warning(
            request, "Sign in first, or open the owner link if this Playlister is yours."
        )
        return redirect("home")


def restrict_content(get_response: View) -> View:
    accounts, api = (
        urljoin(settings.SERVICE_URLS[n], "/") for n in ("spotify_accounts", "spotify_api")
    )
    rules = {
        "default-src": "'self'",
        "style-src": f"'self' {PLOTLY_STYLES}",
        "style-src-attr": "'unsafe-inline'",  # playlists' colours
        # A file may name any host for its album art, and that host would learn of each visit.
        "img-src": f"'self' data: {api} https://*.scdn.co https://*.spotifycdn.com",
        "object-src": "'none'",
        "base-uri": "'none'",
        "frame-ancestors": "'none'",
        # Browsers hold redirects to this too, and Spotify's sign-in moves between its hosts.
        "form-action": f"'self' {accounts} https://*.spotify.com",
    }
    policy = "; ".join(f"{name} {sources}" for name, sources in rules.items())

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response["Content-Security-Policy"] = policy
        return response

    return middleware
