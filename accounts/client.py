"""The Spotify app that this Playlister acts as."""

from typing import NamedTuple

from django.conf import settings
from django.urls import reverse

from accounts.models import SpotifyApp


class Client(NamedTuple):
    id: str
    secret: str


def set_in_environment() -> bool:
    return bool(settings.SPOTIFY_CLIENT_ID)


def current_client() -> Client | None:
    if set_in_environment():
        return Client(settings.SPOTIFY_CLIENT_ID, settings.SPOTIFY_CLIENT_SECRET)
    app = SpotifyApp.objects.first()
    return Client(app.client_id, app.client_secret) if app and app.client_secret else None


def store_client(client: Client) -> None:
    fields = {"client_id": client.id, "client_secret": client.secret}
    SpotifyApp.objects.update_or_create(pk=1, defaults=fields)


def redirect_uri() -> str:
    return f"{settings.PUBLIC_URL}{reverse('spotify_callback')}"
