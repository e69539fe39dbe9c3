"""Works through a person's journal, one change at a time."""

from collections.abc import Callable, Collection, Iterator

from django.db.models import Q

from playlister.publishing import adding, items, playlists
from playlister.publishing.approve import open_changes
from playlister.publishing.journal import Skip, Writer
from playlister.publishing.models import Action, Change, Outcome, Status, Target
from playlister.sources.errors import Problem, Refused

APPLY: dict[str, Callable[[Writer, Change], Iterator[None] | None]] = {
    Action.CREATE: playlists.create,
    Action.RENAME: playlists.rename,
    Action.DESCRIBE: playlists.describe,
    Action.COVER: playlists.upload_cover,
    Action.REMOVE: playlists.remove,
    Action.RESTORE: playlists.restore,
    Action.ADD: adding.add,
    Action.TAKE_OUT: items.take_out,
    Action.REORDER: items.reorder,
}
EXTRAS = (Action.DESCRIBE, Action.COVER)
NEEDED_STATUS: dict[str, Status] = {Action.CREATE: Status.UNMADE, Action.RESTORE: Status.REMOVED}


def apply_journal(writer: Writer, user_id: int) -> Iterator[None]:
    while change := open_changes(user_id).select_related("approval", "playlist").first():
        try:
            _prepare(writer, change)
            yield from APPLY[change.action](writer, change) or ()
        except Skip as skip:
            writer.finish(change, Outcome.SKIPPED, str(skip))
        except Refused as refusal:
            if refusal.problem is not Problem.REFUSED:
                raise
            if change.action in EXTRAS:
                writer.finish(change, Outcome.SKIPPED)
            else:
                writer.finish(change, Outcome.REFUSED, f"Spotify refused a change ({refusal}).")
        else:
            writer.finish(change)
        yield


def _prepare(writer: Writer, change: Change) -> None:
    target = change.playlist
    if target.status == Status.OWN:
        undoes_our_add = change.action == Action.TAKE_OUT and change.reverses
        if not (change.action == Action.ADD or undoes_our_add):
            raise Skip
    elif target.status != NEEDED_STATUS.get(change.action, Status.LIVE):
        raise Skip
    if (original := change.reverses) and change.sent_at is None:
        begun = original.action == Action.REORDER and original.sent_at
        if not (original.outcome == Outcome.DONE or original.written or begun):
            raise Skip
        change.songs = _still_to_reverse(change, original)
        change.details |= original.before
    if target.status in (Status.LIVE, Status.OWN) and _deleted(writer, change):
        target.status = Status.DELETED if target.status == Status.LIVE else Status.OWN
        raise Skip("You had deleted it in Spotify.")


def _still_to_reverse(change: Change, original: Change) -> list[int]:
    """A song that was taken back on its own may have been filed there again since."""
    earlier = Change.objects.filter(reverses=original, pk__lt=change.pk, outcome=Outcome.DONE)
    wanted = set(change.details.get("only", original.written))
    wanted -= {song for each in earlier for song in each.songs}
    wanted -= {song for each in original.later_filings() for song in each.written}
    return [song for song in original.written if song in wanted]


def _deleted(writer: Writer, change: Change) -> bool:
    """Spotify goes on accepting writes to a deleted playlist; only its list of playlists tells."""
    made = change.playlist
    if change.action == Action.REMOVE and (change.sent or made.is_new):
        return False  # removing it once more does no harm
    return not change.on_new_playlist and made.spotify_id not in writer.playlists


def notice_listing(user_id: int, listed: Collection[str]) -> set[str]:
    """Note which made playlists the person has deleted or brought back. Gives the ids of all."""
    made = Target.objects.filter(user=user_id).exclude(spotify_id="").exclude(status=Status.OWN)
    if not open_changes(user_id).exists():  # else the list may be older than our last write
        made.filter(~Q(spotify_id__in=listed), status=Status.LIVE).update(status=Status.DELETED)
        made.filter(spotify_id__in=listed, status=Status.DELETED).update(status=Status.LIVE)
    return set(made.values_list("spotify_id", flat=True))
