"""Carries out what is decided about the inbox's songs, by the person or by autopilot."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import datetime

from django.db import transaction

from playlister.library import decisions
from playlister.library.models import FILED, Library, Playlist, Verdict
from playlister.plans.inbox import Inbox
from playlister.plans.ranking import Waiting
from playlister.publishing.filing import Batch, file_songs, unfile
from playlister.publishing.models import Purpose, Save
from playlister.workflows.library_jobs import learn_again
from playlister.workflows.save import start_publishing


def _follow_up(library: Library, save: Save | None) -> None:
    if save:
        start_publishing(library.user_id)
    learn_again(library)


def _file(
    library: Library, filings: Iterable[tuple[Playlist | None, int, Verdict]], purpose: Purpose
) -> None:
    songs = defaultdict(list)
    for playlist, song, verdict in filings:
        if playlist:
            songs[playlist, verdict].append(song)
    batches = [Batch(playlist, ids, verdict) for (playlist, verdict), ids in songs.items()]
    _follow_up(library, file_songs(library, batches, purpose))


@transaction.atomic
def accept(inbox: Inbox, song: int, chosen: Sequence[Playlist], shown: Sequence[Playlist]) -> None:
    """The suggestions that the person passed over to reach their choice count as refused."""
    for playlist in shown:
        if playlist in chosen:
            break
        decisions.refuse(playlist, song)
    filings = [(playlist, song, Verdict.ACCEPTED) for playlist in chosen]
    waiting = inbox.find(song)
    if waiting and (also := inbox.also(waiting)) and also.origin not in {p.origin for p in chosen}:
        filings.append((also, song, Verdict.GUESSED))
    _file(inbox.library, filings, Purpose.INBOX)


@transaction.atomic
def accept_confident(inbox: Inbox, songs: Sequence[Waiting]) -> None:
    filings = []
    for each in songs:
        if home := inbox.best(each.song, each.own, "file"):
            filings += [
                (home, each.song, Verdict.ACCEPTED),
                (inbox.also(each), each.song, Verdict.GUESSED),
            ]
        else:  # if it needs a home among the person's own too, it must stay in the inbox
            verdict = Verdict.GUESSED if each.own else Verdict.ACCEPTED
            filings.append((inbox.best(each.song, each.made, "file"), each.song, verdict))
    _file(inbox.library, filings, Purpose.INBOX)


def guess(inbox: Inbox, songs: Sequence[Waiting]) -> None:
    filings = [
        (inbox.best(each.song, advice, "file"), each.song, Verdict.GUESSED)
        for each in songs
        for advice in (each.own, each.made)
    ]
    _file(inbox.library, filings, Purpose.AUTOPILOT)


@transaction.atomic
def dismiss(library: Library, song: int, shown: Sequence[Playlist]) -> None:
    decisions.put_off(library, song, Verdict.DISMISSED, refused=shown)
    learn_again(library)


@transaction.atomic
def bring_back(library: Library, songs: Sequence[int]) -> None:
    decisions.undismiss(library, songs)
    learn_again(library)


@transaction.atomic
def reconsider(library: Library, song: int, since: datetime) -> None:
    """Undo what was decided about the song from that moment on."""
    made = library.decisions.filter(song=song, at__gte=since)
    if not made.exclude(verdict=Verdict.REJECTED).exists():
        return  # the person has since taken the song out in Spotify
    for decision in made.filter(verdict__in=FILED):
        assert decision.playlist
        _follow_up(library, unfile(decision.playlist, song, Verdict.UNDONE))
    made.exclude(verdict=Verdict.UNDONE).delete()
    learn_again(library)


@transaction.atomic
def take_out(playlist: Playlist, song: int) -> None:
    """If it was autopilot's guess, that was wrong, which teaches."""
    guessed = playlist.decisions.filter(song=song, verdict=Verdict.GUESSED).exists()
    verdict = Verdict.REJECTED if guessed else Verdict.UNDONE
    _follow_up(playlist.library, unfile(playlist, song, verdict))
