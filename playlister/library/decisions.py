"""What the person has said about where songs belong, in the inbox or by editing in Spotify."""

from collections.abc import Collection, Iterable, Sequence
from datetime import datetime
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone

from playlister.library.models import FILED, Decision, Library, Membership, Playlist, Verdict


def decide(
    playlist: Playlist, songs: Iterable[int], verdict: Verdict, at: datetime | None = None
) -> None:
    fields = {"library_id": playlist.library_id, "verdict": verdict, "at": at or timezone.now()}
    Decision.objects.bulk_create(
        (Decision(song_id=song, playlist=playlist, **fields) for song in sorted(set(songs))),
        update_conflicts=True,
        unique_fields=["song", "playlist"],
        update_fields=["verdict", "at", "written_at"],
        batch_size=2000,
    )


def filed_in(playlist: Playlist) -> QuerySet[Decision]:
    return playlist.decisions.filter(verdict__in=FILED)


def refuse(playlist: Playlist, song: int, at: datetime | None = None) -> None:
    """A stale tab must not unsay that the song was filed there."""
    if not filed_in(playlist).filter(song=song).exists():
        decide(playlist, [song], Verdict.REJECTED, at)


def put_off(
    library: Library, song: int, verdict: Verdict, refused: Iterable[Playlist] = ()
) -> None:
    """Skip a song, or dismiss it. Its refusals get the very same time, which ties them to it."""
    now = timezone.now()
    for playlist in refused:
        refuse(playlist, song, now)
    library.decisions.filter(song=song, playlist=None).delete()
    library.decisions.create(song_id=song, verdict=verdict, at=now)


def undismiss(library: Library, songs: Sequence[int]) -> None:
    """Other refusals stay, such as that of a playlist that the song was taken out of."""
    for dismissal in library.decisions.filter(song__in=songs, verdict=Verdict.DISMISSED):
        together = library.decisions.filter(song=dismissal.song_id, at=dismissal.at)
        together.filter(verdict__in=[Verdict.DISMISSED, Verdict.REJECTED]).delete()


def take_back(playlist: Playlist | None, songs: Sequence[int], verdict: Verdict) -> None:
    """These songs no longer count as filed there. A playlist that is gone has no decisions."""
    if playlist:
        filed = filed_in(playlist).filter(song__in=songs)
        filed.update(verdict=verdict, at=timezone.now())


def notice_removals(
    playlist: Playlist, gone: QuerySet[Any, Any], staying: QuerySet[Any, Any], began: datetime
) -> None:
    """What a whole read of the playlist lacks was taken out by the person, unless it is newer."""
    filed = filed_in(playlist)
    missing = filed.filter(written_at__lt=began).exclude(song__in=staying)
    newer = filed.exclude(written_at__lt=began)
    undone = playlist.decisions.filter(verdict=Verdict.UNDONE)
    removed = _songs(gone) | _songs(missing)
    decide(playlist, removed - _songs(newer) - _songs(undone), Verdict.REJECTED)


def _songs(rows: QuerySet[Any, Any]) -> set[int]:
    return set(rows.values_list("song", flat=True))


def note_added(playlist: Playlist, songs: Sequence[int]) -> None:
    """Our own write, so that the playlist need not be read again to learn of it."""
    now = timezone.now()
    # After a lost reply, a sync may have seen them there first.
    held = _songs(playlist.memberships.filter(song__in=songs, staged_by=None))
    Membership.objects.bulk_create(
        Membership(playlist=playlist, song_id=song, added_at=now)
        for song in songs
        if song not in held
    )
    filed_in(playlist).filter(song__in=songs).update(written_at=now)


def note_already_there(playlist: Playlist, songs: Sequence[int]) -> None:
    """The person has put these there themselves."""
    filed = filed_in(playlist).filter(song__in=songs)
    filed.update(verdict=Verdict.ACCEPTED, written_at=timezone.now())


def return_unwritten(playlist: Playlist, songs: Sequence[int]) -> None:
    """What could not be added comes back to the inbox."""
    unwritten = filed_in(playlist).filter(song__in=songs, written_at=None)
    unwritten.update(verdict=Verdict.UNDONE, at=timezone.now())


def note_taken_out(playlist: Playlist, songs: Sequence[int], refiled: Collection[int] = ()) -> None:
    """Our own write, which the next read must not take for the person's."""
    playlist.memberships.filter(song__in=songs, staged_by=None).delete()
    filed = filed_in(playlist).filter(song__in=songs)
    filed.exclude(song__in=refiled).delete()
    filed.update(written_at=None)
