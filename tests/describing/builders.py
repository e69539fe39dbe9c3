"""Invented songs for the tests of names, explanations and orders."""

import numpy as np
import pandas as pd

from analysis.songs import AUDIO_FEATURES


def songs(count=20, **columns):
    """`count` songs of which nothing is known but `columns`. A list gives a value to each song."""
    unknown = {
        "title": [f"Song {number}" for number in range(count)],
        "album": "",
        "label": "",
        "artists": (),
        "genres": (),
        "explicit": False,
        **dict.fromkeys(("year", "duration_ms", "liked_at", *AUDIO_FEATURES), np.nan),
    }
    return pd.DataFrame(
        {
            name: values if isinstance(values, list) else [values] * count
            for name, values in (unknown | columns).items()
        }
    )


def library(*playlists):
    """The playlists' songs as one table, and their labels."""
    labels = np.repeat(np.arange(len(playlists)), [len(playlist) for playlist in playlists])
    return pd.concat(playlists, ignore_index=True), labels
