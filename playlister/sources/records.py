"""What every source, a service or a file, says about songs and playlists."""

import re
from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum

SPOTIFY_ID = re.compile(r"[0-9A-Za-z]{22}")
ISRC = re.compile(r"[A-Z]{2}[A-Z0-9]{3}[0-9]{7}")

# Spotify's names and scales.
FEATURE_RANGES = {
    "danceability": (0, 1),
    "energy": (0, 1),
    "key": (-1, 11),
    "loudness": (-60, 10),
    "mode": (0, 1),
    "speechiness": (0, 1),
    "acousticness": (0, 1),
    "instrumentalness": (0, 1),
    "liveness": (0, 1),
    "valence": (0, 1),
    "tempo": (0, 300),
    "time_signature": (0, 7),
}


class Kind(StrEnum):
    TRACK = "track"
    LOCAL = "local"
    EPISODE = "episode"
    GONE = "gone"  # an entry whose song Spotify no longer describes


@dataclass(frozen=True, slots=True)
class Track:
    """One entry's song. Text is "" when unknown."""

    track_id: str = ""
    title: str = ""
    artists: tuple[str, ...] = ()
    artist_ids: tuple[str, ...] = ()
    album: str = ""
    release_date: str = ""  # YYYY, YYYY-MM or YYYY-MM-DD
    duration_ms: int | None = None
    explicit: bool | None = None
    popularity: int | None = None
    isrc: str = ""
    label: str = ""
    art_url: str = ""
    genres: tuple[str, ...] = ()
    features: dict[str, float] = field(default_factory=dict)
    kind: Kind = Kind.TRACK

    @property
    def key(self) -> str:
        """What tells this song from others: its id, else its ISRC, else its title and artists."""
        if known := self.track_id or self.isrc:
            return known
        return f"{self.kind}:{self.title}\n{';'.join(self.artists)}".casefold()


@dataclass(frozen=True, slots=True)
class Entry:
    track: Track
    added_at: datetime | None = None
    added_by: str = ""  # a Spotify user id


@dataclass(frozen=True)
class Listing:
    """A playlist with its entries, in order."""

    name: str
    entries: list[Entry]
    playlist_id: str = ""


@dataclass(frozen=True)
class Collection:
    likes: list[Entry]
    playlists: list[Listing]


def clean_isrc(text: str) -> str:
    """The ISRC in upper case without hyphens, or "" if the text is not one."""
    code = text.strip().replace("-", "").upper()
    return code if ISRC.fullmatch(code) else ""
