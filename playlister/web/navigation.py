"""The site's sections, and the pages that each shows as tabs."""

from typing import Any

from django.http import HttpRequest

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
