import hashlib

from django.conf import settings
from django.db import models


def digest(text: str) -> str:
    """A key of fixed length that does not give its text away."""
    return hashlib.blake2b(text.encode(), digest_size=16).hexdigest()


class Library(models.Model):
    """A person's songs and playlists. The demo is a second library that never mixes with it."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE)
    is_demo = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint("user", "is_demo", name="one_library_of_each_sort")]

    @property
    def follows_spotify(self) -> bool:
        return not self.is_demo and self.user.uses_spotify


class Song(models.Model):
    """A Track as Spotify or a file gave it. What other services say of it is a Fact."""

    library = models.ForeignKey(Library, models.CASCADE, related_name="songs", db_index=False)
    key = models.TextField()  # digest(Track.key)
    track_id = models.TextField(blank=True)
    title = models.TextField(blank=True)
    artists = models.JSONField(default=list)
    artist_ids = models.JSONField(default=list)
    album = models.TextField(blank=True)
    release_date = models.TextField(blank=True)
    duration_ms = models.BigIntegerField(null=True)
    explicit = models.BooleanField(null=True)
    popularity = models.IntegerField(null=True)
    isrc = models.TextField(blank=True)
    label = models.TextField(blank=True)
    art_url = models.TextField(blank=True)
    genres = models.JSONField(default=list)
    features = models.JSONField(default=dict)
    kind = models.TextField()
    play_count = models.IntegerField(null=True)
    last_played = models.DateTimeField(null=True)
    # For a song that came without a Spotify id: what a search found, or null before one.
    matched_id = models.TextField(null=True)  # noqa: DJ001

    class Meta:
        constraints = [models.UniqueConstraint("library", "key", name="one_song_a_key")]

    @property
    def spotify_id(self) -> str:
        return (
            self.matched_id or self.track_id
        )  # once matched, playlists in Spotify hold it by that id


class Origin(models.TextChoices):
    SPOTIFY = "spotify"
    FILE = "file"
    MADE = "made"  # by Playlister. Only noted, so that its copy in a file is not taken as own


class Playlist(models.Model):
    """One of the person's own playlists, or their likes from one origin."""

    library = models.ForeignKey(Library, models.CASCADE, related_name="playlists")
    origin = models.TextField(choices=Origin)
    is_likes = models.BooleanField(default=False)
    external_id = models.TextField(blank=True)
    name = models.TextField(blank=True)
    snapshot = models.TextField(blank=True)  # changes when the list does
    read_at = models.DateTimeField(null=True)
    gone = models.BooleanField(default=False)  # from Spotify, but kept for its plan


class Membership(models.Model):
    playlist = models.ForeignKey(Playlist, models.CASCADE, related_name="memberships")
    song = models.ForeignKey(Song, models.CASCADE, related_name="memberships")
    added_at = models.DateTimeField(null=True)
    added_by = models.TextField(blank=True)
    # Names the read that is still collecting these rows. They count only once it is complete.
    staged_by = models.BigIntegerField(null=True)


class Fact(models.Model):
    """What a service answered about a public id, shared by everyone. A null value is a miss."""

    key = models.TextField(primary_key=True)  # a digest of the lookup's name and the id
    value = models.JSONField(null=True)
    expires_at = models.DateTimeField(db_index=True)


class TextVector(models.Model):
    library = models.ForeignKey(Library, models.CASCADE, db_index=False)
    key = models.TextField()  # a digest of the model's name and the text
    vector = models.BinaryField()

    class Meta:
        constraints = [models.UniqueConstraint("library", "key", name="one_vector_a_text")]


class Upload(models.Model):
    """What one import found. The files themselves are not kept."""

    library = models.ForeignKey(Library, models.CASCADE, related_name="uploads")
    names = models.JSONField()
    counts = models.JSONField()  # Export.counts(), with "new" and "with_plays"
    skipped = models.JSONField()
    # A single list that was taken as the likes, with what is needed to take that back.
    lone_list = models.TextField(blank=True)
    lone_entries = models.JSONField(default=list)  # [song id, when it was added]
    new_likes = models.JSONField(default=list)
