"""Reading from Spotify through spotipy, with none of spotipy's retrying or sleeping."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import requests
import spotipy

from playlister.sources import spotify_shapes as shapes
from playlister.sources.errors import Problem, Refused, SourceError, Unavailable
from playlister.sources.http import TIMEOUT, WRONG_SHAPE, Pacer, body, failure, parse
from playlister.sources.records import Entry, Kind, Track

Token = Callable[[str], str]
"""Gives an access token. It is handed the one that Spotify has just rejected, or ""."""

PAGE = 50
MOST_ENTRIES = 10_000  # in one playlist
FORBIDDEN_TEXTS = {
    "registered": Problem.NOT_ALLOWED,
    "premium subscription": Problem.PREMIUM,
    "insufficient client scope": Problem.RECONNECT,
}


@dataclass(frozen=True)
class EntryPage:
    entries: list[Entry]
    total: int
    last: bool


def spotify_failure(status: int, text: str, headers: Any, reason: str = "") -> SourceError:
    if status == 401:
        return Refused("Spotify rejected the token", Problem.RECONNECT, status)
    for words, problem in FORBIDDEN_TEXTS.items():
        if status == 403 and words in text.casefold():
            return Refused(words, problem, status)
    return failure(status, headers, quota="QUOTA_EXCEEDED" in reason)


class Spotify:
    def __init__(self, base_url: str, user_id: str, token: Token, pacer: Pacer) -> None:
        self.user_id = user_id
        self._token = token
        self._pacer = pacer
        # With a session of our own, spotipy sends each request once and never sleeps.
        session = requests.Session()
        session.hooks["response"].append(_require_success)
        self._api = spotipy.Spotify(requests_session=session, requests_timeout=TIMEOUT)
        self._api.prefix = base_url + "/"

    def call(self, request: Callable[[spotipy.Spotify], Any]) -> Any:
        """Send one request. Only a 401, which Spotify has not acted on, is sent again."""
        token = ""
        for _ in range(2):
            token = self._token(token)
            try:
                return self._send(request, token)
            except Refused as refusal:
                if refusal.status != 401:
                    raise
        # The grant has just given that token, so signing in again would mend nothing.
        raise Unavailable("Spotify rejected a new token")

    def _send(self, request: Callable[[spotipy.Spotify], Any], token: str) -> Any:
        self._api.set_auth(token)
        with self._pacer():
            try:
                return request(self._api)
            except spotipy.SpotifyException as error:
                text = error.msg.partition("\n")[2]  # the first line is the URL
                raise spotify_failure(
                    error.http_status, text, error.headers, error.reason or ""
                ) from None
            # spotipy raises AttributeError for an error body that is not of Spotify's usual shape.
            except (requests.RequestException, AttributeError) as error:
                raise Unavailable(type(error).__name__) from None

    def entries(self, playlist_id: str, offset: int) -> EntryPage:
        """A page of a playlist, or of Liked Songs if the id is ""."""
        reply = self.call(
            lambda api: (
                api.playlist_items(playlist_id, limit=PAGE, offset=offset)
                if playlist_id
                else api.current_user_saved_tracks(PAGE, offset)
            )
        )
        page = parse(shapes.Page[shapes.Saved], reply)
        _require_whole(page, offset)
        entries = [(saved or shapes.Saved()).as_entry() for saved in page.items]
        return EntryPage(entries, page.total, last=not page.next)

    def track_ids(self, playlist_id: str) -> list[str]:
        """The whole playlist in order, with "" for each entry that is not a song."""
        return [entry.track.track_id for entry in self.all_entries(playlist_id)]

    def all_entries(self, playlist_id: str, start: int = 0) -> list[Entry]:
        pages = [self.entries(playlist_id, start)]
        while not pages[-1].last:
            pages.append(self.entries(playlist_id, start + len(pages) * PAGE))
        _require_steady([page.total for page in pages])
        return [entry for page in pages for entry in page.entries]

    def playlist(self, playlist_id: str) -> shapes.Playlist:
        fields = "id,name,description,images,collaborative,snapshot_id,owner(id)"
        return parse(shapes.Playlist, self.call(lambda api: api.playlist(playlist_id, fields)))

    def playlists(self) -> list[shapes.Playlist]:
        """Every playlist in the person's library, their own and those that they follow."""
        pages: list[shapes.Page[shapes.Playlist]] = []
        while not pages or pages[-1].next:
            reply = self.call(lambda api: api.current_user_playlists(PAGE, len(pages) * PAGE))
            pages.append(parse(shapes.Page[shapes.Playlist], reply))
        _require_steady([page.total for page in pages])
        _require_whole(pages[-1], (len(pages) - 1) * PAGE)
        return [playlist for page in pages for playlist in page.items if playlist]

    def search(self, query: str) -> list[Track]:
        found = parse(shapes.Found, self.call(lambda api: api.search(query, limit=10)))
        return [item.as_track() for item in found.tracks.items if item and item.kind is Kind.TRACK]


def _require_success(response: requests.Response, **_: Any) -> None:
    """spotipy takes any 2xx for success, and some writes have no reply that could be checked."""
    if 200 <= response.status_code < 300 and response.content.strip():
        reply = body(response)
        if reply is None or (isinstance(reply, dict) and "error" in reply):
            raise Unavailable(WRONG_SHAPE)


def _require_whole(page: shapes.Page[Any], offset: int) -> None:
    if not page.next and offset + PAGE < page.total:
        raise Unavailable("the list ended early")


def _require_steady(totals: list[int]) -> None:
    """A list that changed between its pages may have lost an entry at a page's edge."""
    if len(set(totals)) > 1:
        raise Unavailable("the list changed while it was read")
