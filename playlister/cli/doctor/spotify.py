"""Checks of Spotify, with GET requests and a renewal of the token."""

from collections.abc import Callable, Iterator
from functools import cached_property

from django.conf import settings

from accounts.client import Client, current_client, redirect_uri
from accounts.models import Grant
from accounts.tokens import access_token
from playlister.cli.doctor.findings import MENDS, Finding, failed, note, of_error, of_fields, ok
from playlister.cli.doctor.lookups import WELL_KNOWN
from playlister.jobs.pacing import turn
from playlister.library.clients import spotify_for
from playlister.sources import spotify_auth
from playlister.sources.errors import Problem, Refused, SourceError
from playlister.sources.http import parse
from playlister.sources.records import Entry, Track
from playlister.sources.spotify import Spotify
from playlister.sources.spotify_shapes import Playlist

ACCOUNTS, API = "Spotify accounts", "Spotify API"
NEEDED = ("id", "account_id", "track_id", "title", "artists", "name", "owner", "snapshot_id")
SONG_FIELDS = ("track_id", "title", "artists", "artist_ids", "album", "release_date", "isrc")
UNPROVED = "it answers, but with no song, which proves nothing about a song's shape"


def check_spotify() -> Iterator[Finding]:
    grants = sorted(
        Grant.objects.select_related("user").order_by("pk"),
        key=lambda grant: (not grant.refresh_token, not grant.user.is_owner),
    )
    if not (client := current_client()):
        if grants:  # so there was an app: the secret key has changed, or a setting is gone
            yield failed(ACCOUNTS, "the app's credentials are missing", MENDS[Problem.BAD_CLIENT])
        else:
            yield note(ACCOUNTS, "no app is set up", "To use one, open the owner link.")
        return
    grant = grants[0] if grants and grants[0].refresh_token else None
    try:
        with turn("spotify"):
            _renew(client, grant)
    except SourceError as error:
        yield of_error(ACCOUNTS, error, "spotify_accounts")
        return
    yield ok(ACCOUNTS, f"the app is accepted. Its redirect URI must be {redirect_uri()}")
    if grant:
        yield from _Reads(spotify_for(grant.user_id)).findings()
    elif grants:
        yield failed(API, "every sign-in has run out", MENDS[Problem.RECONNECT])
    else:
        yield note(API, "not checked", "Sign in with Spotify, and run this again.")


def _renew(client: Client, grant: Grant | None) -> None:
    if grant:
        access_token(grant.user_id, rejected=grant.access_token)
        return
    try:
        spotify_auth.refresh(settings.SERVICE_URLS["spotify_accounts"], client, "none")
    except Refused as refusal:
        if refusal.problem is not Problem.RECONNECT:  # it looks at the token only after the app
            raise


def _of_songs(subject: str, tracks: list[Track], *also_missing: str) -> Finding:
    if not tracks:
        return note(subject, UNPROVED)
    missing = [name for name in SONG_FIELDS if not any(getattr(each, name) for each in tracks)]
    return of_fields(subject, [*missing, *also_missing], NEEDED)


def _of_entries(subject: str, entries: list[Entry]) -> Finding:
    undated = [] if any(entry.added_at for entry in entries) else ["added_at"]
    return _of_songs(subject, [entry.track for entry in entries], *undated)


class _Reads:
    """One of each kind of read that Playlister makes."""

    def __init__(self, spotify: Spotify) -> None:
        self.spotify = spotify

    def findings(self) -> Iterator[Finding]:
        reads: dict[str, Callable[[str], Finding]] = {
            "profile": self.profile,
            "Liked Songs": self.likes,
            "search": self.search,
            "playlists": self.playlists,
            "a playlist": self.playlist,
        }
        for name, read in reads.items():
            try:
                yield read(f"{API}, {name}")
            except SourceError as error:
                yield of_error(f"{API}, {name}", error, "spotify_api")
                if error.problem not in (Problem.REFUSED, Problem.UNAVAILABLE):
                    return  # it would be the same for every call

    @cached_property
    def liked(self) -> list[Entry]:
        return self.spotify.entries("", 0).entries

    @cached_property
    def listed(self) -> list[Playlist]:
        return self.spotify.playlists()

    def profile(self, subject: str) -> Finding:
        me = parse(dict[str, object], self.spotify.call(lambda api: api.me()))
        return of_fields(subject, [key for key in ("id", "account_id") if not me.get(key)], NEEDED)

    def likes(self, subject: str) -> Finding:
        return _of_entries(subject, self.liked)

    def search(self, subject: str) -> Finding:
        artists = (name for entry in self.liked for name in entry.track.artists)
        return _of_songs(subject, self.spotify.search(next(artists, WELL_KNOWN.title)))

    def playlists(self, subject: str) -> Finding:
        if not self.listed:
            return note(subject, "it answers, but the account has none")
        found = {
            "name": any(each.name for each in self.listed),
            "owner": any(each.owner.id for each in self.listed),
            "snapshot_id": any(each.snapshot_id for each in self.listed),
        }
        return of_fields(subject, [name for name in found if not found[name]], NEEDED)

    def playlist(self, subject: str) -> Finding:
        if not (own := [each for each in self.listed if each.owner.id == self.spotify.user_id]):
            return note(subject, "not checked", "Make a playlist in Spotify, and run this again.")
        self.spotify.playlist(own[0].id)
        return _of_entries(subject, self.spotify.entries(own[0].id, 0).entries)
