"""The figures on a playlist's card."""

from collections import Counter
from collections.abc import Iterable
from itertools import chain

import numpy as np
import pandas as pd

from analysis.arrays import Rows
from playlister.plans.layout import Art, Summary
from playlister.plans.workspace import Workspace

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


def sound_of(workspace: Workspace, rows: Rows) -> dict[str, float]:
    sound = {}
    for name in SOUND:
        values = workspace.column(name)[rows]
        if len(known := values[~np.isnan(values)]):
            low, high = SCALES.get(name, (0, 1))
            sound[name] = round(float(np.clip((known.mean() - low) / (high - low), 0, 1)), 3)
    return sound


def commonest(cells: Iterable[tuple[str, ...]], count: int) -> list[str]:
    return [name for name, _ in Counter(chain.from_iterable(cells)).most_common(count)]


def summarise(
    workspace: Workspace, rows: Rows, cohesion: float, doubtful: dict[int, int]
) -> Summary:
    """`rows` are the playlist's, the most typical first."""
    urls, track_ids, albums = (workspace.column(name) for name in ("art_url", "track_id", "album"))
    with_art = rows[urls[rows] != ""]
    first_of_album = with_art[~pd.Index(urls[with_art], dtype=object).duplicated()][:ART]
    return Summary(
        duration_ms=int(np.nansum(workspace.column("duration_ms")[rows])),
        artists=commonest(workspace.column("artists")[rows], LEADING),
        genres=commonest(workspace.column("genres")[rows], LEADING),
        art=[Art(url=urls[i], track_id=track_ids[i], album=albums[i]) for i in first_of_album],
        sound=sound_of(workspace, rows),
        cohesion=cohesion,
        doubtful=doubtful,
    )
