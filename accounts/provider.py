"""allauth's Spotify provider, keyed by account_id and pointed at the configured addresses."""

from typing import Any

from allauth.socialaccount.providers.base import ProviderException
from allauth.socialaccount.providers.spotify.provider import SpotifyOAuth2Provider
from allauth.socialaccount.providers.spotify.views import SpotifyOAuth2Adapter
from django.conf import settings
from django.http import HttpRequest

from accounts.client import redirect_uri


class SpotifyEndpoints(SpotifyOAuth2Adapter):  # type: ignore[misc]
    def __init__(self, request: HttpRequest) -> None:
        super().__init__(request)
        self.authorize_url = f"{settings.SERVICE_URLS['spotify_accounts']}/authorize"
        self.access_token_url = f"{settings.SERVICE_URLS['spotify_accounts']}/api/token"
        self.profile_url = f"{settings.SERVICE_URLS['spotify_api']}/me"

    def get_callback_url(self, request: HttpRequest, app: object) -> str:
        return redirect_uri()


class SpotifyProvider(SpotifyOAuth2Provider):  # type: ignore[misc]
    package = "allauth.socialaccount.providers.spotify"
    oauth2_adapter_class = SpotifyEndpoints

    def extract_uid(self, data: dict[str, Any]) -> str:
        if not (data.get("account_id") and data.get("id")):
            raise ProviderException("Spotify's profile has no account_id")
        return str(data["account_id"])

    def extract_extra_data(self, data: dict[str, Any]) -> dict[str, Any]:
        return {"id": data["id"], "display_name": data.get("display_name") or ""}

    def extract_common_fields(self, data: dict[str, Any]) -> dict[str, Any]:
        return {}
