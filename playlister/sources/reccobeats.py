"""ReccoBeats: audio features, and the ISRCs and artist ids that files lack.

Its rows are unordered, and songs that it does not know are left out.
"""

from collections import defaultdict
from statistics import median_low
from typing import Any

from pydantic import BaseModel

from playlister.sources.http import Service
from playlister.sources.records import FEATURE_RANGES, SPOTIFY_ID, clean_isrc

BATCH = 40


class _Link(BaseModel):
    href: str | None = None

    @property
    def spotify_id(self) -> str:
        last = (self.href or "").rpartition("/")[2]
        return last if SPOTIFY_ID.fullmatch(last) else ""


class _Row(_Link, extra="allow"):
    isrc: str | None = None
    artists: list[_Link] | None = None

    @property
    def features(self) -> dict[str, float]:
        return {
            name: value
            for name, (low, high) in FEATURE_RANGES.items()
            if isinstance(value := getattr(self, name, None), int | float) and low <= value <= high
        }


class _Reply(BaseModel):
    content: list[_Row]


def _rows(service: Service, path: str, keys: list[str]) -> list[_Row]:
    return service.call(_Reply, path, params={"ids": ",".join(keys)}).content


def features_by_id(service: Service, track_ids: list[str]) -> dict[str, dict[str, float]]:
    return {row.spotify_id: row.features for row in _rows(service, "/audio-features", track_ids)}


def features_by_isrc(service: Service, isrcs: list[str]) -> dict[str, dict[str, float]]:
    """An ISRC has a row for each release. They disagree, so each feature is their median."""
    values: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    for row in _rows(service, "/audio-features", isrcs):
        for name, value in row.features.items():
            values[clean_isrc(row.isrc or "")][name].append(value)
    return {
        isrc: {name: median_low(each) for name, each in features.items()}
        for isrc, features in values.items()
    }


def identifiers(service: Service, track_ids: list[str]) -> dict[str, dict[str, Any]]:
    return {
        row.spotify_id: {
            "isrc": clean_isrc(row.isrc or ""),
            "artist_ids": [artist.spotify_id for artist in row.artists or () if artist.spotify_id],
        }
        for row in _rows(service, "/track", track_ids)
    }
