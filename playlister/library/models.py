import hashlib

from django.conf import settings
from django.db import models
from django.utils import timezone


def digest(text: str) -> str:
    """A key of fixed length that does not give its text away."""
    return hashlib.blake2b(text.encode(), digest_size=16).hexdigest()


class Library(models.Model):
    """A person's songs and playlists. The demo is a second library that never mixes with it."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE)
    is_demo = models.BooleanField(default=False)
    fetches_lyrics = models.BooleanField(default=False)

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
        # Once matched, playlists in Spotify hold it by that id.
        return self.matched_id or self.track_id


class Origin(models.TextChoices):
    SPOTIFY = "spotify"
    FILE = "file"
    MADE = "made"  # by Playlister, as Spotify has it now
    FOLLOWED = "followed"  # someone else's, read on request
    GENERATED = "generated"  # the songs of a plan from the Create page


class Unread(models.TextChoices):
    WAITING = "waiting", "Waiting to be read."
    HIDDEN = "hidden", "Spotify will not show it: it is private, deleted, or one of Spotify’s own."
    OVER_BUDGET = "over budget", "The calls for this request ran out. Ask again to go on."
    TOO_LONG = "too long", "It is too long to read within the calls of one request."


class Playlist(models.Model):
    """A list of songs: a playlist, or the person's likes from one origin."""

    library = models.ForeignKey(Library, models.CASCADE, related_name="playlists")
    origin = models.TextField(choices=Origin)
    is_likes = models.BooleanField(default=False)
    external_id = models.TextField(blank=True)
    name = models.TextField(blank=True)
    snapshot = models.TextField(blank=True)  # changes when the list does
    read_at = models.DateTimeField(null=True)
    gone = models.BooleanField(default=False)  # from Spotify, but kept for its plan
    ticked = models.BooleanField(null=True)  # whether it takes part in filing, if the person said
    unread = models.TextField(choices=Unread, blank=True)  # of a followed playlist

    @property
    def title(self) -> str:
        return self.name or "Untitled playlist"


class Membership(models.Model):
    playlist = models.ForeignKey(Playlist, models.CASCADE, related_name="memberships")
    song = models.ForeignKey(Song, models.CASCADE, related_name="memberships")
    added_at = models.DateTimeField(null=True)
    added_by = models.TextField(blank=True)
    # Names the read that is still collecting these rows. They count only once it is complete.
    staged_by = models.BigIntegerField(null=True)


class Verdict(models.TextChoices):
    ACCEPTED = "accepted"
    GUESSED = "guessed"  # filed without the person's word, so it teaches nothing
    REJECTED = "rejected"  # refused in the inbox, or taken out in Spotify
    UNDONE = "undone"  # teaches nothing, but the song is the person's to file from now on
    SKIPPED = "skipped"
    DISMISSED = "dismissed"


FILED = [Verdict.ACCEPTED, Verdict.GUESSED]


class Decision(models.Model):
    """The last word on a song for one playlist or, with no playlist, for the inbox."""

    library = models.ForeignKey(Library, models.CASCADE, related_name="decisions")
    song = models.ForeignKey(Song, models.CASCADE, related_name="decisions")
    playlist = models.ForeignKey(Playlist, models.CASCADE, null=True, related_name="decisions")
    verdict = models.TextField(choices=Verdict)
    at = models.DateTimeField(default=timezone.now)
    written_at = models.DateTimeField(null=True)  # when a filed song reached its playlist

    class Meta:
        constraints = [models.UniqueConstraint("song", "playlist", name="one_decision_a_pair")]


class SongLyrics(models.Model):
    """The text never leaves this table. It is empty if LRCLIB has none."""

    song = models.OneToOneField(Song, models.CASCADE, primary_key=True, related_name="lyrics")
    text = models.TextField(blank=True)
    instrumental = models.BooleanField(default=False)
    asked_at = models.DateTimeField(null=True)  # null if it came from a file
    reading = models.BinaryField(null=True)  # analysis.lyrics.Lyrics, if the text has any words
    read_with = models.TextField(blank=True)  # the version and text model behind `reading`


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
