"""The background pass over LRCLIB, one song a call."""

import logging

from django.db import transaction

from playlister.jobs.models import Job
from playlister.jobs.pacing import interval
from playlister.jobs.steps import Progress, Steps, Wait
from playlister.library import clients, lyrics, store
from playlister.library.models import Library
from playlister.sources.errors import Refused, Unavailable
from playlister.sources.lrclib import find_lyrics
from playlister.workflows.library_jobs import FETCH_LYRICS, learn_again, library_of
from playlister.workflows.sync import sync_anew

ROUND = 500  # songs; after each round, what has arrived is read and learned from
MOST_TRIES = 3  # for one song; the next pass tries it again
LONGEST_WAIT = 900

log = logging.getLogger(__name__)


@transaction.atomic
def switch_on(library: Library) -> None:
    Library.objects.filter(pk=library.pk).update(fetches_lyrics=True)
    if not FETCH_LYRICS.active(library):
        FETCH_LYRICS.start(library)


@transaction.atomic
def switch_off(library: Library, *, forget: bool) -> None:
    Library.objects.filter(pk=library.pk).update(fetches_lyrics=False)
    FETCH_LYRICS.cancel(library)
    if forget:
        lyrics.forget_fetched(library)
    sync_anew(library)  # which reads what has arrived since the last round


def fetch_lyrics(job: Job) -> Steps:
    library, state = library_of(job), job.checkpoint
    tries: dict[str, int] = state.setdefault("tries", {})
    while library.fetches_lyrics:
        if "round" not in state:
            wanted = [s for s in lyrics.to_fetch(library) if tries.get(str(s), 0) < MOST_TRIES]
            if not wanted:
                return
            state |= {"round": wanted[:ROUND], "later": len(wanted[ROUND:])}
        yield from _fetch_round(job, library)
        for _ in lyrics.read_new(library):
            yield _progress(job)
        learn_again(library, songs_changed=True)
        del state["round"]


def _progress(job: Job) -> Progress:
    left = len(job.checkpoint["round"]) + job.checkpoint["later"]
    return Progress(seconds_left=left * interval("lrclib"))


def _fetch_round(job: Job, library: Library) -> Steps:
    state, service = job.checkpoint, clients.service("lrclib")
    songs, tries = state["round"], state["tries"]
    tracks = store.tracks_by_id(library, songs)
    while songs:
        song = songs[0]
        try:
            if song in tracks:
                lyrics.keep_answer(song, find_lyrics(service, tracks[song]))
        except (Unavailable, Refused) as error:
            # Neither says that there are no lyrics. One song must not hold up the others.
            log.warning("LRCLIB did not answer: %s", error)
            tries[str(song)] = tries.get(str(song), 0) + 1
            state["round"] = songs[1:] + [song] * (tries[str(song)] < MOST_TRIES)
            state["failures"] = state.get("failures", 0) + 1
            raise Wait(min(2 ** state["failures"], LONGEST_WAIT)) from error
        state["failures"] = 0
        songs.pop(0)
        yield _progress(job)
