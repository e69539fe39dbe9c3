"""Settings that would fail later, and obscurely, fail at the start with the way to mend them."""

from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.core.checks import Error


def check_settings(**_: Any) -> list[Error]:
    problems = []
    url = urlsplit(settings.PUBLIC_URL)
    loopback = url.hostname in ("127.0.0.1", "::1") and url.netloc.rpartition(":")[2].isdecimal()
    secure = url.scheme == "https" and url.hostname not in (None, "localhost")
    if url.path or not (secure or (url.scheme == "http" and loopback)):
        problems.append(
            Error(
                f"PLAYLISTER_URL is {settings.PUBLIC_URL}, which Spotify would not send people to.",
                hint="Use https://your.host, or http://127.0.0.1:PORT, with no path.",
            )
        )
    if bool(settings.SPOTIFY_CLIENT_ID) != bool(settings.SPOTIFY_CLIENT_SECRET):
        problems.append(
            Error(
                "PLAYLISTER_SPOTIFY_CLIENT_ID and PLAYLISTER_SPOTIFY_CLIENT_SECRET go together.",
                hint="Set both, or neither and use the set-up page.",
            )
        )
    return problems
