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

AUDIO_FEATURES = (
    *("acousticness", "danceability", "energy", "instrumentalness", "key", "liveness"),
    *("loudness", "mode", "speechiness", "tempo", "valence"),
)
