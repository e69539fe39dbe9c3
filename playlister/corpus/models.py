from hashlib import blake2b

from django.db import models

from playlister.sources.records import fold


def artist_number(name: str) -> int:
    """Smaller than the name, in a table that may have tens of millions of rows."""
    return int.from_bytes(blake2b(fold(name).encode(), digest_size=8).digest(), signed=True)


class Playlist(models.Model):
    key = models.CharField(max_length=32, unique=True)  # CorpusPlaylist.key
    title = models.TextField()
    size = models.IntegerField()
    songs = models.BinaryField()  # pack_songs


class Appearance(models.Model):
    """An artist has a song in a playlist."""

    artist = models.BigIntegerField()  # artist_number
    # Playlists are only deleted all at once, with these rows, so nothing need check each one.
    playlist = models.ForeignKey(Playlist, models.DO_NOTHING, db_constraint=False, db_index=False)

    class Meta:
        indexes = [models.Index(fields=["artist", "playlist"], name="playlists_of_an_artist")]


class Training(models.Model):
    """The one model that is fitted on the corpus."""

    contents = models.TextField()  # which state of the corpus it has learnt
    playlists = models.IntegerField()  # a large corpus is sampled
    model = models.BinaryField()  # CorpusModel.to_bytes
