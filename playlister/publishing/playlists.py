"""Writes that concern a whole playlist. Each looks first, so each is safe to run again."""

import base64
from collections.abc import Collection
from itertools import chain, count

from django.utils import timezone

from analysis.covers import cover
from playlister.publishing.journal import Skip, Writer, let_settle
from playlister.publishing.models import Action, Change, MadePlaylist, Outcome, Status
from playlister.sources.http import parse
from playlister.sources.spotify_shapes import Playlist

TRIES_FOR_EXTRAS = 2  # a save does not fail for want of a description or a cover
EDITED = "You have edited it in Spotify, so it was left there."


def _free_name(name: str, taken: Collection[str]) -> str:
    folded = {each.strip().casefold() for each in taken}
    names = chain([name], (f"{name} ({number})" for number in count(2)))
    return next(each for each in names if each.casefold() not in folded)


def create(writer: Writer, change: Change) -> None:
    created = _find_created(writer, change)
    if not created:
        let_settle(change)
        name = _free_name(change.details["name"], [p.name for p in writer.playlists.values()])
        # The description follows apart, since one that Spotify dislikes would fail the request.
        body = {"name": name, "public": False}
        reply = writer.send(
            change,
            lambda api: api._post("me/playlists", payload=body),
            name=name,
            older=list(writer.playlists),
        )
        created = parse(Playlist, reply)
    writer.playlists[created.id] = created
    made = change.playlist
    made.spotify_id, made.name = created.id, created.name
    made.status, made.made_at = Status.LIVE, timezone.now()


def _find_created(writer: Writer, change: Change) -> Playlist | None:
    """After a lost reply: an empty playlist of our name that is new since the journal entry."""
    if not (sent := change.sent):
        return None
    spotify = writer.spotify
    for playlist in writer.playlists.values():
        new = playlist.id not in sent["older"] and playlist.owner.id == spotify.user_id
        if new and playlist.name == sent["name"] and not spotify.track_ids(playlist.id):
            return playlist
    return None


def rename(writer: Writer, change: Change) -> None:
    made = change.playlist
    change.before = change.before or {"title": made.title, "name": made.name}
    name = writer.spotify.playlist(made.spotify_id).name
    if name == made.name:
        # Playlists that swap names in one save must not count each other's as taken.
        renames = change.approval.changes.filter(action=Action.RENAME, outcome=Outcome.OPEN)
        leaving = set(renames.values_list("playlist__spotify_id", flat=True))
        taken = [p.name for p in writer.playlists.values() if p.id not in leaving]
        name = _free_name(change.details["name"], taken)
        writer.send(
            change, lambda api: api.playlist_change_details(made.spotify_id, name), name=name
        )
    elif name != (change.sent or {}).get("name"):
        made.title = change.details["title"]
        raise Skip("You have renamed it in Spotify, so it keeps your name.")
    made.title, made.name = change.details["title"], name
    writer.playlists[made.spotify_id].name = name


def _count_try(change: Change) -> int:
    tries: int = (change.sent or {}).get("tries", 0) + 1
    if tries > TRIES_FOR_EXTRAS:
        raise Skip
    return tries


def describe(writer: Writer, change: Change) -> None:
    made, text = change.playlist, change.details["description"]
    change.before = change.before or {"description": made.description}
    if change.sent or made.description:
        current = writer.spotify.playlist(made.spotify_id).plain_description
        if current == text:
            made.description = text
            return
        if current != made.description:
            raise Skip
    writer.send(
        change,
        lambda api: api.playlist_change_details(made.spotify_id, description=text),
        tries=_count_try(change),
    )
    made.description = text


def upload_cover(writer: Writer, change: Change) -> None:
    """A new name brings a new cover, unless the person has set one of their own."""
    made, spotify, tries = change.playlist, writer.spotify, _count_try(change)
    if (
        not change.follows_creation
        and spotify.playlist(made.spotify_id).cover_url != made.cover_url
    ):
        raise Skip
    image = base64.b64encode(cover(made.title, made.colour, str(made.key))).decode()
    writer.send(
        change, lambda api: api.playlist_upload_cover_image(made.spotify_id, image), tries=tries
    )
    made.cover_url = spotify.playlist(made.spotify_id).cover_url


def _edited(writer: Writer, made: MadePlaylist) -> bool:
    now = writer.spotify.playlist(made.spotify_id)
    described = (now.name, now.plain_description) == (made.name, made.description)
    return not described or writer.spotify.track_ids(made.spotify_id) != made.tracks


def remove(writer: Writer, change: Change) -> None:
    made = change.playlist
    if made.spotify_id in writer.playlists or not change.sent:
        if not change.details.get("force") and _edited(writer, made):
            made.given_up = True
            raise Skip(EDITED)
        # spotipy's own method calls an endpoint that is gone. Only ever a playlist's URI goes
        # here: a track's would be taken out of Liked Songs.
        uri = f"spotify:playlist:{made.spotify_id}"
        writer.send(change, lambda api: api._delete("me/library", uris=uri), uri=uri)
    made.status = Status.REMOVED
    writer.playlists.pop(made.spotify_id, None)


def restore(writer: Writer, change: Change) -> None:
    uri = f"spotify:playlist:{change.playlist.spotify_id}"
    writer.send(change, lambda api: api._put("me/library", uris=uri), uri=uri)
    change.playlist.status = Status.LIVE
