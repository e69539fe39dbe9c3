from datetime import datetime, timedelta

from django.contrib.auth.models import AbstractUser
from django.db import models
from django.utils import timezone

from accounts.crypto import SecretField

GRANT_LASTS = timedelta(days=180)  # Spotify says six months, from consent and not from last use
WARN_BEFORE = timedelta(days=21)


class User(AbstractUser):
    OWNER = "owner"  # everyone else gets a random username

    display_name = models.TextField(blank=True)

    @property
    def is_owner(self) -> bool:
        return self.username == self.OWNER

    @property
    def uses_spotify(self) -> bool:
        return hasattr(self, "grant")

    @property
    def must_reconnect(self) -> bool:
        return self.uses_spotify and not self.grant.refresh_token


class Grant(models.Model):
    """A person's consent, with its current tokens. These are empty once it has run out."""

    user = models.OneToOneField(User, models.CASCADE, related_name="grant")
    spotify_user_id = models.TextField()  # playlists name their owner by this, not by account_id
    access_token = SecretField(blank=True)
    refresh_token = SecretField(blank=True)
    expires_at = models.DateTimeField()
    authorized_at = models.DateTimeField()
    refreshing_until = models.DateTimeField(null=True)

    @property
    def ends_at(self) -> datetime:
        return self.authorized_at + GRANT_LASTS

    @property
    def ends_soon(self) -> bool:
        return timezone.now() > self.ends_at - WARN_BEFORE


class SpotifyApp(models.Model):
    """What the owner entered on the set-up page. There is at most one row."""

    client_id = models.TextField()
    client_secret = SecretField()
