"""MusicBrainz: its ids (MBIDs) for Spotify's artists, for artists' names and for ISRCs."""

import re
from collections import defaultdict
from collections.abc import Iterator
from uuid import UUID

from pydantic import BaseModel, Field

from playlister.sources.http import Service

BATCH = 50  # more would make the URL too long
NAME_BATCH = 10  # a name also finds longer names, which would crowd the others out
PAGE = 100
MOST_RESULTS = 300
ARTIST_URL = "https://open.spotify.com/artist/"


class _Tag(BaseModel):
    count: int = 0


class _Entity(BaseModel):
    id: UUID
    name: str = ""
    length: int | None = None
    isrcs: list[str] = []
    tags: list[_Tag] = []


class _Relation(BaseModel):
    artist: _Entity | None = None


class _Url(BaseModel):
    resource: str
    relations: list[_Relation] = []


class _Urls(BaseModel):
    urls: list[_Url]


class _Results(BaseModel):
    total: int = Field(alias="count")
    recordings: list[_Entity] = []
    artists: list[_Entity] = []


def artists_by_spotify_id(service: Service, artist_ids: list[str]) -> dict[str, str]:
    params = {"resource": [ARTIST_URL + a for a in artist_ids], "inc": "artist-rels", "fmt": "json"}
    if len(artist_ids) > 1:
        urls = service.call(_Urls, "/url", params=params).urls
    else:  # a single resource is answered with the bare object, or with 404
        urls = [found] if (found := service.find(_Url, "/url", params=params)) else []
    return {
        url.resource.removeprefix(ARTIST_URL): str(relation.artist.id)
        for url in urls
        for relation in url.relations
        if relation.artist
    }


def _search(service: Service, entity: str, terms: list[str]) -> Iterator[_Entity]:
    for offset in range(0, MOST_RESULTS, PAGE):
        params = {"query": " OR ".join(terms), "limit": PAGE, "offset": offset, "fmt": "json"}
        results = service.call(_Results, f"/{entity}", params=params)
        yield from results.recordings + results.artists
        if offset + PAGE >= results.total:
            return


def artists_by_name(service: Service, names: list[str]) -> dict[str, str]:
    """`names` are case-folded. Of namesakes, the most tagged is most likely the one meant."""
    terms = ['artist:"' + re.sub(r'(["\\])', r"\\\1", name) + '"' for name in names]
    found = sorted(_search(service, "artist", terms), key=lambda a: sum(t.count for t in a.tags))
    return {artist.name.casefold(): str(artist.id) for artist in found}


def recordings_by_isrc(service: Service, isrcs: list[str]) -> dict[str, dict[str, int | None]]:
    """The length of each recording that carries the ISRC, by MBID. There may be several."""
    lengths: dict[str, dict[str, int | None]] = defaultdict(dict)
    for recording in _search(service, "recording", [f"isrc:{isrc}" for isrc in isrcs]):
        for isrc in recording.isrcs:
            lengths[isrc.upper()][str(recording.id)] = recording.length
    return lengths
