"""What every source, a service or a file, says about songs and playlists."""

import re
import unicodedata
from dataclasses import dataclass, field, fields, replace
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
    play_count: int | None = None
    last_played: datetime | None = None
    kind: Kind = Kind.TRACK

    @property
    def key(self) -> str:
        """What tells this song from others: its id, else its ISRC, else its title and artists."""
        if known := self.track_id or self.isrc:
            return known
        return f"{self.kind}:{self.title}\n{';'.join(self.artists)}".casefold()

    @property
    def name(self) -> tuple[str, str]:
        return song_name(self.title, self.artists[0] if self.artists else "")

    def filled_from(self, other: "Track") -> "Track":
        """This song, with its gaps filled from another account of it."""
        gaps = [name for name in TRACK_FIELDS if getattr(self, name) in ("", (), None)]
        known = {name: getattr(other, name) for name in gaps}
        return replace(self, **known, features=other.features | self.features)


TRACK_FIELDS = [each.name for each in fields(Track)]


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


def fold(text: str) -> str:
    """For comparing names. It drops no letter, so titles in any script stay apart."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().replace("’", "'").split())


def song_name(title: str, lead_artist: str) -> tuple[str, str]:
    """What sources agree on when they have no id: some give only the first artist."""
    return fold(title), fold(lead_artist)


def clean_isrc(text: str) -> str:
    """The ISRC in upper case without hyphens, or "" if the text is not one."""
    code = text.strip().replace("-", "").upper()
    return code if ISRC.fullmatch(code) else ""
