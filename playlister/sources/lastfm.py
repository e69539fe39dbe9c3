"""Last.fm: listeners' tags for an artist, one artist a call. Needs an API key."""

from pydantic import BaseModel

from playlister.sources.errors import Refused, Throttled, Unavailable
from playlister.sources.http import UNSTATED_WAIT, Service

NOT_FOUND, RATE_LIMITED, BAD_KEY, SUSPENDED = 6, 29, 10, 26
LEAST_COUNT = 20  # of 100 for the artist's top tag; below this, tags are one listener's whim


class _Tag(BaseModel):
    name: str
    count: int = 0


class _Tags(BaseModel):
    tag: list[_Tag] = []


class _Reply(BaseModel):
    toptags: _Tags | None = None
    error: int | None = None  # errors may arrive as HTTP 200

    def model_post_init(self, context: object) -> None:
        """Raised while the reply is read, so that the pacer holds every caller back."""
        if self.error == RATE_LIMITED:
            raise Throttled(UNSTATED_WAIT)


def artist_tags(service: Service, names: list[str]) -> dict[str, list[str]]:
    (name,) = names
    params = {"method": "artist.getTopTags", "artist": name, "autocorrect": 1, "format": "json"}
    if not (reply := service.find(_Reply, "/", params=params | {"api_key": service.key})):
        return {}
    if reply.toptags:
        return {name: [tag.name for tag in reply.toptags.tag if tag.count >= LEAST_COUNT]}
    if reply.error == NOT_FOUND:
        return {}
    if reply.error in (BAD_KEY, SUSPENDED):
        raise Refused("Last.fm does not accept the API key")
    raise Unavailable(f"Last.fm error {reply.error}")
