"""The table that every analysis reads: one row per song, numbered from 0.

Text is "" when unknown, and a number is NaN.

    title, album, label     str
    artists                 tuple of names, the lead first
    genres                  tuple of lower-case tags, the most telling first; may be empty
    year                    float
    duration_ms             float
    liked_at                float, seconds since 1970
    popularity              float, from 0 to 100; only files give it
    explicit                bool
    AUDIO_FEATURES          float, on Spotify's scales
"""

from pandas import DataFrame, Series

from analysis.arrays import Labels

AUDIO_FEATURES = (
    *("acousticness", "danceability", "energy", "instrumentalness", "key", "liveness"),
    *("loudness", "mode", "speechiness", "tempo", "valence"),
)


def lead_artists(songs: DataFrame) -> Labels:
    """A number for each song's first artist. A song with none shares its number with no other."""
    keys = [names[0] if names else row for row, names in enumerate(songs.artists.tolist())]
    return Series(keys, dtype=object).factorize()[0]
