"""Writes that concern a whole playlist. Each looks first, so each is safe to run again."""

import base64
from collections.abc import Collection, Iterator
from itertools import chain, count

from django.utils import timezone

from analysis.covers import cover
from playlister.library.matching import spotify_ids
from playlister.publishing.adding import match, stamp_of
from playlister.publishing.journal import Skip, Writer, let_settle
from playlister.publishing.models import UNSEEN_COVER, Action, Change, Outcome, Status, Target
from playlister.sources.http import parse
from playlister.sources.records import Entry
from playlister.sources.spotify_shapes import Playlist

TRIES_FOR_EXTRAS = 2  # a save does not fail for want of a description or a cover
EDITED = "You have edited it in Spotify, so it was left there."


def _free_name(name: str, taken: Collection[str]) -> str:
    folded = {each.strip().casefold() for each in taken}
    names = chain([name], (f"{name} ({number})" for number in count(2)))
    return next(each for each in names if each.casefold() not in folded)


def create(writer: Writer, change: Change) -> Iterator[None]:
    yield from match(writer, change)
    if not any(spotify_ids(change.songs).values()):
        change.missed = change.songs
        raise Skip("It was not created, since none of its songs could be added.")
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
        writer.created.add(change.playlist_id)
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
    sent = change.sent or {}
    tries: int = sent.get("tries", 0) + (not sent.get("turned_down"))  # a 429 is not a failure
    if tries > TRIES_FOR_EXTRAS:
        raise Skip
    return tries


def describe(writer: Writer, change: Change) -> None:
    made, text = change.playlist, change.details["description"]
    change.before = change.before or {"description": made.description}
    if change.sent or not writer.is_untouched(change):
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
    made, spotify = change.playlist, writer.spotify
    before = made.cover = change.details.setdefault("old cover", made.cover)
    if change.sent or not writer.is_untouched(change):
        shown = spotify.playlist(made.spotify_id).uploaded_cover
        if shown not in ("", before):
            if not change.sent or change.sent.get("turned_down"):
                raise Skip
            made.cover = shown  # only the reply was lost
            return
    tries = _count_try(change)
    image = base64.b64encode(cover(made.title, made.colour, str(made.key))).decode()
    made.cover = UNSEEN_COVER
    writer.send(
        change, lambda api: api.playlist_upload_cover_image(made.spotify_id, image), tries=tries
    )
    # Spotify takes the image in the background, and may still show the old one.
    if (shown := spotify.playlist(made.spotify_id).uploaded_cover) not in ("", before):
        made.cover = shown


def _edited(writer: Writer, made: Target) -> bool:
    now = writer.spotify.playlist(made.spotify_id)
    return (
        (now.name, now.plain_description) != (made.name, made.description)
        or now.collaborative
        or (made.cover != UNSEEN_COVER and now.uploaded_cover not in ("", made.cover))
        or not _all_ours(made, writer.spotify.all_entries(made.spotify_id))
    )


def _all_ours(made: Target, entries: list[Entry]) -> bool:
    """The same songs may be there, and one of them be a copy that the person has put back."""
    found = [(entry.track.track_id, stamp_of(entry)) for entry in entries]
    return [track for track, _ in found] == made.tracks and all(
        made.stamps.get(track, "") in ("", stamp) for track, stamp in found
    )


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
    made = change.playlist
    if made.plan and made.plan.made.filter(key=made.key, status=Status.LIVE).exists():
        raise Skip("It has been saved anew since, so the old one was not brought back.")
    uri = f"spotify:playlist:{made.spotify_id}"
    writer.send(change, lambda api: api._put("me/library", uris=uri), uri=uri)
    made.status = Status.LIVE
    writer.forget_playlists()
