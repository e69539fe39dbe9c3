"""Clients for the outside services, each with its address, its pacer and its key."""

from functools import partial

from django.conf import settings

from accounts.models import Grant
from accounts.tokens import access_token
from playlister import __version__
from playlister.jobs.pacing import turn
from playlister.sources.errors import Problem, Refused
from playlister.sources.http import Service
from playlister.sources.spotify import Spotify

SERVICE_NAMES = {
    "reccobeats": "ReccoBeats",
    "musicbrainz": "MusicBrainz",
    "listenbrainz": "ListenBrainz",
    "lrclib": "LRCLIB",
    "lastfm": "Last.fm",
}


def spotify_for(user_id: int) -> Spotify:
    if not (grant := Grant.objects.filter(user_id=user_id).first()):
        raise Refused("there is no grant", Problem.RECONNECT)
    url = settings.SERVICE_URLS["spotify_api"]
    token = partial(access_token, user_id, pacer=partial(turn, "spotify_accounts"))
    return Spotify(url, grant.spotify_user_id, token, partial(turn, "spotify"))


def service(name: str) -> Service:
    keys = {"lastfm": settings.LASTFM_API_KEY, "listenbrainz": settings.LISTENBRAINZ_TOKEN}
    agent = f"Playlister/{__version__} ( {settings.CONTACT} )"
    return Service(settings.SERVICE_URLS[name], partial(turn, name), agent, keys.get(name, ""))
