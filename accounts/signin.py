"""What happens around allauth's OAuth flow: whose profile opens, and why it failed."""

import uuid
from typing import Any

import requests
from allauth.account.adapter import DefaultAccountAdapter
from allauth.account.signals import user_logged_in
from allauth.socialaccount.adapter import DefaultSocialAccountAdapter
from allauth.socialaccount.models import SocialApp, SocialLogin
from allauth.socialaccount.providers.base import AuthError
from django.dispatch import receiver
from django.http import HttpRequest

from accounts.client import current_client
from accounts.models import User
from accounts.tokens import store_grant
from playlister.sources.errors import Problem, Refused, SourceError, Unavailable
from playlister.sources.spotify import spotify_failure


class Cancelled(Exception):
    """The person said no on Spotify's consent page."""


class Stale(Exception):
    """The reply belongs to no sign-in that this browser has started."""


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    def add_message(self, *args: Any, **kwargs: Any) -> None:
        """allauth would greet people by their random username."""


class SocialAdapter(DefaultSocialAccountAdapter):  # type: ignore[misc]
    def list_apps(self, *args: Any, **kwargs: Any) -> list[SocialApp]:
        client = current_client()
        if not client:
            return []
        return [SocialApp(provider="spotify", client_id=client.id, secret=client.secret)]

    def populate_user(self, request: HttpRequest, sociallogin: SocialLogin, data: Any) -> Any:
        sociallogin.user.username = uuid.uuid4().hex
        return sociallogin.user

    def pre_social_login(self, request: HttpRequest, sociallogin: SocialLogin) -> None:
        """The owner's profile keeps its library when Spotify is connected to it."""
        user = request.user
        if isinstance(user, User) and not user.uses_spotify and not sociallogin.is_existing:
            sociallogin.connect(request, user)

    def on_authentication_error(
        self,
        request: HttpRequest,
        provider: object,
        error: str | None = None,
        exception: Exception | None = None,
        extra_context: dict[str, Any] | None = None,
    ) -> None:
        """Raise the cause for the view to explain; allauth's own page would hide it."""
        if error == AuthError.CANCELLED:
            raise Cancelled
        if "state" not in (extra_context or {}) or "invalid_grant" in str(exception):
            raise Stale
        raise _cause(exception)


def _cause(exception: Exception | None) -> SourceError:
    if isinstance(exception, requests.HTTPError) and (reply := exception.response) is not None:
        return spotify_failure(reply.status_code, reply.text, reply.headers, reply.text)
    if "invalid_client" in str(exception):
        return Refused("invalid_client", Problem.BAD_CLIENT)
    return Unavailable("sign-in failed") if exception else Refused("Spotify sent an error back")


@receiver(user_logged_in)
def _keep_tokens(user: User, sociallogin: SocialLogin, **_: Any) -> None:
    profile, token = sociallogin.account.extra_data, sociallogin.token
    User.objects.filter(pk=user.pk).update(display_name=profile["display_name"])
    store_grant(user, profile["id"], token.token, token.token_secret, token.expires_at)
