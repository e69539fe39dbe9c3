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


def navigation(request: HttpRequest) -> dict[str, Any]:
    here = request.resolver_match.url_name if request.resolver_match else None
    return {
        "here": here,
        "site_sections": [
            (name, next(iter(pages)), here in pages) for name, pages in SECTIONS.items()
        ],
        "site_tabs": next((pages for pages in SECTIONS.values() if here in pages), {}),
    }
