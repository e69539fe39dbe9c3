"""ListenBrainz: MusicBrainz's genres, in bulk."""

from pydantic import BaseModel

from playlister.sources.http import Service

ARTIST_BATCH = 75  # more would make the URL too long
RECORDING_BATCH = 1000


class _Tag(BaseModel):
    tag: str
    count: int = 0
    genre_mbid: str | None = None


class _Tags(BaseModel):
    artist: list[_Tag] = []
    recording: list[_Tag] = []
    release_group: list[_Tag] = []


class _Tagged(BaseModel):
    tag: _Tags = _Tags()


class _Artist(_Tagged):
    artist_mbid: str


def _genres(tags: list[_Tag]) -> list[str]:
    """Most voted first. Tags that are no genre are free text, such as "seen live"."""
    ranked = sorted(tags, key=lambda tag: (-tag.count, tag.tag))
    return [tag.tag for tag in ranked if tag.genre_mbid and tag.count > 0]


def _headers(service: Service) -> dict[str, str]:
    return {"Authorization": f"Token {service.key}"} if service.key else {}


def artist_genres(service: Service, mbids: list[str]) -> dict[str, list[str]]:
    params = {"artist_mbids": ",".join(mbids), "inc": "tag"}
    found = service.call(
        list[_Artist], "/metadata/artist/", params=params, headers=_headers(service)
    )
    return {artist.artist_mbid: _genres(artist.tag.artist) for artist in found}


def recording_genres(service: Service, mbids: list[str]) -> dict[str, dict[str, list[str]]]:
    """The genres of each song and its album, and those of its artists."""
    asked = {"recording_mbids": mbids, "inc": "tag"}
    found = service.call(
        dict[str, _Tagged], "/metadata/recording/", "POST", json=asked, headers=_headers(service)
    )
    return {
        mbid: {
            "song": _genres(each.tag.recording) + _genres(each.tag.release_group),
            "artists": _genres(each.tag.artist),
        }
        for mbid, each in found.items()
    }
