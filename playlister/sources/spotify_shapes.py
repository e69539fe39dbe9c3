"""Spotify's JSON, as typed records. Only ids and names can be counted on."""

import html
import re
from datetime import datetime
from typing import Any, Generic, TypeVar

from pydantic import AliasChoices, BaseModel, Field, model_validator

from playlister.sources.records import SPOTIFY_ID, Entry, Kind, Track, clean_isrc

T = TypeVar("T")
RELEASE_DATE = re.compile(r"[12]\d{3}(-\d\d){0,2}")
ART_WIDTH = 300


class _Shape(BaseModel):
    @model_validator(mode="before")
    @classmethod
    def _null_is_absent(cls, data: Any) -> Any:
        return {k: v for k, v in data.items() if v is not None} if isinstance(data, dict) else data


class _Named(_Shape):
    id: str = ""
    name: str = ""


class _Image(_Shape):
    url: str = ""
    width: int = 0


class _Album(_Named):
    release_date: str = ""
    images: list[_Image] = []


class _ExternalIds(_Shape):
    isrc: str = ""


class _Item(_Named):
    type: str = "track"
    is_local: bool = False
    duration_ms: int | None = None
    explicit: bool | None = None
    artists: list[_Named] = []
    album: _Album = _Album()
    external_ids: _ExternalIds = _ExternalIds()

    @property
    def kind(self) -> Kind:
        if self.is_local:
            return Kind.LOCAL
        if self.type != "track":
            return Kind.EPISODE
        return Kind.TRACK if SPOTIFY_ID.fullmatch(self.id) else Kind.GONE

    def as_track(self) -> Track:
        date = self.album.release_date
        art = min(self.album.images, key=lambda i: abs(i.width - ART_WIDTH), default=_Image())
        return Track(
            track_id=self.id if self.kind is Kind.TRACK else "",
            title=self.name,
            artists=tuple(artist.name for artist in self.artists if artist.name),
            artist_ids=tuple(artist.id for artist in self.artists if artist.id),
            album=self.album.name,
            release_date=date if RELEASE_DATE.fullmatch(date) else "",
            duration_ms=self.duration_ms,
            explicit=self.explicit,
            isrc=clean_isrc(self.external_ids.isrc),
            art_url=art.url,
            kind=self.kind,
        )


class Saved(_Shape):
    """An entry of Liked Songs, where the key is `track`, or of a playlist, where it is `item`."""

    added_at: datetime | None = None
    added_by: _Named = _Named()
    item: _Item = Field(default=_Item(), validation_alias=AliasChoices("item", "track"))

    def as_entry(self) -> Entry:
        return Entry(self.item.as_track(), self.added_at, self.added_by.id)


class Page(_Shape, Generic[T]):
    items: list[T | None]
    total: int = 0
    next: str = ""


class Playlist(_Shape):
    id: str
    name: str = ""
    description: str = ""
    snapshot_id: str = ""
    collaborative: bool = False
    owner: _Named = _Named()
    images: list[_Image] = []

    @property
    def uploaded_cover(self) -> str:
        """The id of a cover that someone uploaded. Spotify's own mosaics come with sizes."""
        uploads = (image.url for image in self.images if not image.width)
        return next(uploads, "").rpartition("/")[2]

    @property
    def plain_description(self) -> str:
        return html.unescape(self.description)


class Written(_Shape):
    snapshot_id: str


class Found(_Shape):
    tracks: Page[_Item]
