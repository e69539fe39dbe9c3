"""Files songs, and takes them back: by the journal or, for a file's playlist, in the library."""

from collections.abc import Iterable
from typing import NamedTuple

from django.db import transaction
from django.db.models import QuerySet

from playlister.library import decisions
from playlister.library.models import Library, Origin, Playlist, Verdict
from playlister.publishing.approve import enter, take_turn
from playlister.publishing.models import FILING, Action, Change, Purpose, Save, Status, Target


class Batch(NamedTuple):
    playlist: Playlist
    songs: list[int]
    verdict: Verdict


@transaction.atomic
def file_songs(library: Library, batches: Iterable[Batch], purpose: Purpose) -> Save | None:
    """Gives the approval, if there is something to write to Spotify."""
    take_turn(library.user, even_if_busy=True)
    changes = []
    for playlist, wanted, verdict in batches:
        filed = set(decisions.filed_in(playlist).values_list("song", flat=True))
        if not (songs := [song for song in wanted if song not in filed]):
            continue  # a second click, or another tab
        decisions.decide(playlist, songs, verdict)
        if playlist.origin == Origin.FILE:
            decisions.note_added(playlist, songs)
        else:
            changes.append(Change(playlist=_target(playlist), action=Action.ADD, songs=songs))
    if not changes:
        return None
    return enter(Save.objects.create(user=library.user, purpose=purpose), changes)


def _target(playlist: Playlist) -> Target:
    targets = Target.objects.filter(user=playlist.library.user, spotify_id=playlist.external_id)
    if playlist.origin == Origin.MADE:
        return targets.exclude(status=Status.OWN).latest("pk")
    fields = {"user": playlist.library.user, "spotify_id": playlist.external_id}
    own, _ = targets.update_or_create(status=Status.OWN, defaults=fields | {"name": playlist.title})
    return own


@transaction.atomic
def unfile(playlist: Playlist, song: int, verdict: Verdict) -> Save | None:
    user = playlist.library.user
    take_turn(user, even_if_busy=True)
    if not decisions.filed_in(playlist).filter(song=song).exists():
        return None
    decisions.take_back(playlist, [song], verdict)
    if playlist.origin == Origin.FILE:
        decisions.note_taken_out(playlist, [song])
        return None
    adds = filings(user.pk).filter(playlist__spotify_id=playlist.external_id).order_by("-pk")
    if not (original := next((add for add in adds.iterator(50) if song in add.songs), None)):
        return None
    change = Change(
        playlist=original.playlist,
        reverses=original,
        action=Action.TAKE_OUT,
        details={"only": [song]},
    )
    return enter(Save.objects.create(user=user, purpose=Purpose.UNDO), [change])


def filings(user_id: int) -> QuerySet[Change]:
    return Change.objects.filter(approval__user=user_id, approval__purpose__in=FILING)
