"""Copies likes and playlists from Spotify, a page at a time.

Pages are staged and take the old list's place only when the last is in, so a list read in part is
never taken for removals.
"""

from collections.abc import Collection
from datetime import datetime, timedelta
from typing import Any

from django.db import transaction
from django.utils import timezone

from playlister.jobs.models import Job
from playlister.jobs.pacing import interval
from playlister.jobs.steps import Progress, Steps, save_checkpoint
from playlister.library.decisions import notice_removals
from playlister.library.identify import SongsWithoutId
from playlister.library.models import Library, Membership, Origin, Playlist, digest
from playlister.library.store import members, store_tracks
from playlister.sources import spotify_shapes
from playlister.sources.records import Kind
from playlister.sources.spotify import PAGE, EntryPage, Spotify

FRESH_FOR = timedelta(days=14)  # Spotify's terms ask that what is shown be kept up to date
# The other fields are a file's alone, and are left as it gave them.
SPOTIFY_FIELDS = (
    *("title", "artists", "artist_ids", "album", "release_date", "duration_ms", "explicit"),
    *("isrc", "art_url"),
)


def likes_list(library: Library, origin: Origin) -> Playlist:
    return library.playlists.get_or_create(origin=origin, is_likes=True)[0]


def _is_fresh(playlist: Playlist) -> bool:
    return playlist.read_at is not None and playlist.read_at > timezone.now() - FRESH_FOR


def is_current(playlist: Playlist, snapshot: str) -> bool:
    return _is_fresh(playlist) and playlist.snapshot == snapshot != ""


@transaction.atomic
def note_playlists(
    library: Library, listed: list[spotify_shapes.Playlist], made: Collection[str], keep: list[int]
) -> dict[Playlist, str]:
    """Mirror the list of playlists. Gives the new snapshot of each that has changed."""
    stored = library.playlists.filter(origin__in=[Origin.SPOTIFY, Origin.MADE], is_likes=False)
    wanted = {each.id: each for each in listed}
    stored.exclude(external_id__in=wanted).update(gone=True)
    stored.exclude(external_id__in=wanted).exclude(pk__in=keep).delete()
    known = {playlist.external_id: playlist for playlist in stored}
    stale = {}
    for each in wanted.values():
        playlist = known.get(each.id) or Playlist(library=library, external_id=each.id)
        facts = each.name, Origin.MADE if each.id in made else Origin.SPOTIFY, False
        if (playlist.name, playlist.origin, playlist.gone) != facts:
            playlist.name, playlist.origin, playlist.gone = facts
            playlist.save()
        if not is_current(playlist, each.snapshot_id):
            stale[playlist] = each.snapshot_id
    return stale


def read_list(job: Job, spotify: Spotify, playlist: Playlist, snapshot: str = "") -> Steps:
    """Read one list, from where the job's checkpoint says."""
    from_files = SongsWithoutId(playlist.library)
    while True:
        place = job.checkpoint.get("place") or {"offset": 0}
        place.setdefault("began", timezone.now().isoformat())
        page = spotify.entries(playlist.external_id, place["offset"])
        if "total" not in place:
            place |= {"total": page.total, "snapshot": snapshot or _fingerprint(page)}
            if is_current(playlist, place["snapshot"]):
                yield Progress(page.total, page.total)
                return
        # Songs taken out meanwhile have moved others into pages that are already read.
        removed = max(place["total"] - page.total, 0)
        offset = max(place["offset"] - removed, 0) if removed else place["offset"] + PAGE
        finished = page.last and not removed
        if finished and (newer := _changed_midway(job, spotify, playlist, page, place)):
            job.checkpoint["place"], snapshot = None, newer
            yield Progress(0, page.total)
            continue
        with transaction.atomic():
            if not place["offset"] and not removed:  # what an earlier attempt left is out of date
                playlist.memberships.filter(staged_by=job.pk).delete()
            from_files.identify(entry.track for entry in page.entries)
            _stage(job, playlist, page)
            if finished:
                playlist.read_at = timezone.now()
            elif playlist.is_likes and not removed and _is_fresh(playlist):
                finished = _keep_the_rest(job, playlist, page, page.total - offset)
            if finished:
                _put_in_place(
                    job, playlist, place["snapshot"], datetime.fromisoformat(place["began"])
                )
            moved = place | {"offset": offset, "total": page.total}
            job.checkpoint["place"] = None if finished else moved
            save_checkpoint(job)
        left = 0 if finished else max(page.total - offset, 0)
        yield Progress(page.total - left, page.total, left / PAGE * interval("spotify"))
        if finished:
            return


def _changed_midway(
    job: Job, spotify: Spotify, playlist: Playlist, last: EntryPage, place: dict[str, Any]
) -> str:
    """Its new snapshot, if a song that seems to be gone may only have moved past the reader."""
    if playlist.is_likes or playlist.origin == Origin.FOLLOWED or not place["offset"]:
        return ""
    read = playlist.memberships.filter(staged_by=job.pk).values("song")
    unseen = playlist.memberships.filter(staged_by=None).exclude(song__in=read)
    if set(unseen.values_list("song__key", flat=True)) <= {
        digest(e.track.key) for e in last.entries
    }:
        return ""
    snapshot = spotify.playlist(playlist.external_id).snapshot_id
    return snapshot if snapshot != place["snapshot"] else ""


def _fingerprint(first: EntryPage) -> str:
    """Likes have no snapshot id, but a new like changes the first page, and an unlike the total."""
    return digest(repr([first.total, [(e.track.key, e.added_at) for e in first.entries]]))


def _stage(job: Job, playlist: Playlist, page: EntryPage) -> None:
    ids = store_tracks(playlist.library, [entry.track for entry in page.entries], SPOTIFY_FIELDS)
    # Not filtered by playlist, or SQLite would walk through all of that for each page.
    staged = Membership.objects.filter(staged_by=job.pk, song__in=ids.values())
    # A list that shifts while it is read shows some entries twice.
    again = set(staged.filter(song__kind=Kind.TRACK).values_list("playlist", "song", "added_at"))
    Membership.objects.bulk_create(
        Membership(
            playlist=playlist,
            song_id=ids[entry.track.key],
            added_at=entry.added_at,
            added_by=entry.added_by,
            staged_by=job.pk,
        )
        for entry in page.entries
        if (playlist.pk, ids[entry.track.key], entry.added_at) not in again
    )


def _keep_the_rest(job: Job, likes: Playlist, page: EntryPage, unread: int) -> bool:
    """Likes are added only on top. So if as many lie below as did before, they are the same."""
    if not (edge := page.entries and page.entries[-1].added_at):
        return False
    old = likes.memberships.filter(staged_by=None)
    at_edge = likes.memberships.filter(staged_by=job.pk, added_at=edge).values("song")
    if at_edge.exclude(song__in=old.filter(added_at=edge).values("song")).exists():
        return False  # these are new likes still
    rest = old.filter(added_at__lte=edge).exclude(added_at=edge, song__in=at_edge)
    return rest.count() == unread and bool(rest.update(staged_by=job.pk))


def _put_in_place(job: Job, playlist: Playlist, snapshot: str, began: datetime) -> None:
    staying = playlist.memberships.filter(staged_by=job.pk).values("song")
    gone = playlist.memberships.filter(staged_by=None).exclude(song__in=staying).values("song")
    if playlist.is_likes:  # an unlike is newer than any file that holds the like
        members(playlist.library, None).filter(song__in=gone).delete()
    elif playlist.origin != Origin.FOLLOWED:
        notice_removals(playlist, gone, staying, began)
    playlist.memberships.exclude(staged_by=job.pk).delete()
    playlist.memberships.update(staged_by=None)
    playlist.snapshot = snapshot
    playlist.save(update_fields=["snapshot", "read_at"])
