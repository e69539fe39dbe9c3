"""Access tokens, refreshed by one worker at a time: a refresh may kill the old refresh token."""

import time
from contextlib import nullcontext
from datetime import datetime, timedelta

from django.conf import settings
from django.db.models import Q
from django.utils import timezone

from accounts.client import current_client
from accounts.models import Grant, User
from playlister.sources import spotify_auth
from playlister.sources.errors import Problem, Refused
from playlister.sources.http import TIMEOUT, Pacer

EXPIRY_MARGIN = timedelta(minutes=1)
# A lease, not a row lock: SQLite's only write lock must not be held across a network call.
REFRESH_LEASE = timedelta(seconds=2 * TIMEOUT + 5)


def store_grant(
    user: User, spotify_user_id: str, access: str, refresh: str, expires_at: datetime | None
) -> None:
    now = timezone.now()
    fields = {
        "spotify_user_id": spotify_user_id,
        "access_token": access,
        "expires_at": expires_at or now,
        "authorized_at": now,
        "refreshing_until": None,
    }
    Grant.objects.update_or_create(
        user=user, defaults=fields | ({"refresh_token": refresh} if refresh else {})
    )


def access_token(user_id: int, rejected: str = "", pacer: Pacer = nullcontext) -> str:
    """A token that is good for a minute at least, and is not the `rejected` one."""
    while True:
        grant = Grant.objects.filter(user_id=user_id).first()
        if not grant or not grant.refresh_token:
            raise Refused("there is no grant", Problem.RECONNECT)
        if grant.access_token != rejected and grant.expires_at > timezone.now() + EXPIRY_MARGIN:
            return grant.access_token
        if _claim_refresh(grant):
            return _refresh(grant, pacer)
        time.sleep(0.1)


def _claim_refresh(grant: Grant) -> bool:
    now = timezone.now()
    free = Q(refreshing_until=None) | Q(refreshing_until__lt=now)
    unchanged = Grant.objects.filter(free, pk=grant.pk, expires_at=grant.expires_at)
    return bool(unchanged.update(refreshing_until=now + REFRESH_LEASE))


def _refresh(grant: Grant, pacer: Pacer) -> str:
    # Matching on authorized_at keeps this from overwriting a sign-in that happens meanwhile.
    row = Grant.objects.filter(pk=grant.pk, authorized_at=grant.authorized_at)
    try:
        if not (client := current_client()):
            raise Refused("no Spotify app is set up", Problem.BAD_CLIENT)
        url = settings.SERVICE_URLS["spotify_accounts"]
        with pacer():
            tokens = spotify_auth.refresh(url, client, grant.refresh_token)
        row.update(
            access_token=tokens.access_token,
            refresh_token=tokens.refresh_token or grant.refresh_token,
            expires_at=timezone.now() + timedelta(seconds=tokens.expires_in),
        )
        return tokens.access_token
    except Refused as refusal:
        if refusal.problem is Problem.RECONNECT:
            row.update(access_token="", refresh_token="")
        raise
    finally:
        row.update(refreshing_until=None)
