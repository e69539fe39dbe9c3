from django.contrib.auth.models import AbstractUser
from django.db import models

from accounts.crypto import SecretField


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


class SpotifyApp(models.Model):
    """What the owner entered on the set-up page. There is at most one row."""

    client_id = models.TextField()
    client_secret = SecretField()
