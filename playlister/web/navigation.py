"""The site's sections, the pages that each shows as tabs, and the way back from a form."""

from typing import Any

from django.http import HttpRequest, HttpResponseRedirect
from django.shortcuts import resolve_url
from django.utils.http import url_has_allowed_host_and_scheme

SECTIONS = {
    "Organize": {"home": "Organize"},
    "Inbox": {"inbox": "Inbox", "autopilot": "Autopilot", "history": "History"},
    "Playlists": {"playlists": "Yours", "followed": "Other people’s", "made": "Made by Playlister"},
    "Create": {"create": "Create", "discover": "Discover", "word": "Words"},
    "Lyrics": {"lyrics": "Lyrics", "pictures": "Pictures", "lyric_genres": "Genres"},
}
# The pages that lie under a section, by the first part of their address.
PREFIXES = {
    "plans": "Organize",
    "inbox": "Inbox",
    "history": "Inbox",
    "playlists": "Playlists",
}


def navigation(request: HttpRequest) -> dict[str, Any]:
    here = request.resolver_match.url_name if request.resolver_match else None
    above = PREFIXES.get(request.path_info.split("/")[1])
    return {
        "here": here,
        "site_sections": [
            (name, next(iter(pages)), here in pages or name == above)
            for name, pages in SECTIONS.items()
        ],
        "site_tabs": next((pages for pages in SECTIONS.values() if here in pages), {}),
    }


def back(request: HttpRequest, fallback: str, page: str | None = None) -> HttpResponseRedirect:
    """To `page`, or the one that sent the form, provided that it is on this site."""
    page = request.headers.get("Referer", "") if page is None else page
    local = url_has_allowed_host_and_scheme(page, request.get_host())
    return HttpResponseRedirect(page if local else resolve_url(fallback))
