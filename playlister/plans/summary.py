"""The figures on a playlist's card."""

from collections import Counter
from collections.abc import Iterable
from itertools import chain, islice

import pandas as pd

from playlister.plans.layout import Art, Summary

SOUND = {
    "energy": "Energy",
    "danceability": "Dance",
    "valence": "Cheer",
    "tempo": "Tempo",
    "speechiness": "Speech",
    "instrumentalness": "Instrumental",
    "acousticness": "Acoustic",
}
# The ranges drawn as 0 to 1. Even rap seldom has a speechiness over 0.4.
SCALES = {"tempo": (60, 180), "speechiness": (0, 0.4)}
LEADING = 3
ART = 4


def sound_of(songs: pd.DataFrame) -> dict[str, float]:
    sound = {}
    for name, mean in songs[list(SOUND)].mean().dropna().items():
        low, high = SCALES.get(str(name), (0, 1))
        sound[str(name)] = round(min(max((mean - low) / (high - low), 0), 1), 3)
    return sound


def commonest(cells: Iterable[tuple[str, ...]], count: int) -> list[str]:
    return [name for name, _ in Counter(chain.from_iterable(cells)).most_common(count)]


def summarise(songs: pd.DataFrame, cohesion: float, doubtful: dict[int, int]) -> Summary:
    """`songs` are the playlist's, the most typical first."""
    albums = songs[songs["art_url"] != ""].drop_duplicates("art_url")
    art = zip(albums["art_url"], albums["track_id"], albums["album"], strict=True)
    return Summary(
        duration_ms=int(songs["duration_ms"].sum()),
        artists=commonest(songs["artists"], LEADING),
        genres=commonest(songs["genres"], LEADING),
        art=[Art(url=url, track_id=song, album=album) for url, song, album in islice(art, ART)],
        sound=sound_of(songs),
        cohesion=cohesion,
        doubtful=doubtful,
    )
