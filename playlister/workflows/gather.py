"""The parts of a run that gather: songs and playlists from Spotify, lookups, and text vectors."""

from django.conf import settings
from django.db.models import Count, Max
from django.utils import timezone

from analysis.text import load_text_model, song_text
from playlister.jobs import queue
from playlister.jobs.models import Job, State
from playlister.jobs.pacing import interval
from playlister.jobs.steps import Lost, Progress, Steps, Wait, persistent
from playlister.library import lanes, lyrics, store, sync, texts
from playlister.library.clients import spotify_for
from playlister.library.models import Library, Origin, Playlist
from playlister.plans.memory import held
from playlister.plans.models import Plan
from playlister.publishing.apply import notice_listing
from playlister.sources.errors import Problem, Refused
from playlister.sources.records import Kind, Track
from playlister.workflows.library_jobs import library_of
from playlister.workflows.parts import PLAYLISTS, SONGS, UNTIL_WOKEN, parts_of

TEXTS_A_STEP = 200
CALLS_A_PLAYLIST = 2.5  # for the estimate of time left
ESTIMATE_EVERY = 3
SONGS_A_LOOK = 2500  # each look goes through all the songs, so with more they are further apart
FAILURES_TO_PASS_OVER = 3


def _plan(job: Job) -> Plan:
    if not (plan := Plan.objects.filter(pk=job.args["plan"]).first()):
        raise Lost  # its list has been forgotten; the run ends, and this part with it
    return plan


def _library(job: Job) -> Library:
    """A run gathers for one plan or, if it is a sync, for a whole library."""
    return _plan(job).library if "plan" in job.args else library_of(job)


def _reading(job: Job) -> Job | None:
    """The part that is still reading songs. Ask before loading them, or its last page is missed."""
    names = [SONGS] if "plan" in job.args else [SONGS, PLAYLISTS]
    parts = parts_of(job.parent_id).items()
    return next((part for name, part in parts if name in names and part.active), None)


def _wait_for(job: Job, reading: Job, songs: int, seconds: float = 1) -> Wait:
    """No more songs come while Spotify has the reading paused."""
    if not queue.active_jobs().filter(pk=reading.pk).exists():
        queue.wake(job.pk)  # its end woke only the parts that were waiting then
    seconds *= max(songs / SONGS_A_LOOK, 1)
    paused = (reading.resume_at - timezone.now()).total_seconds()
    return Wait(max(seconds, paused if reading.state == State.WAITING else 0))


def _tracks(job: Job) -> list[Track]:
    """The parts of a run share one copy, until rows come or go."""
    plan = _plan(job) if "plan" in job.args else None
    library = plan.library if plan else library_of(job)
    rows = store.members(library, plan.source) if plan else store.all_members(library)

    def load() -> list[Track]:
        tracks = sorted(store.tracks_in(rows).items())
        return [track for _, track in tracks if track.kind is Kind.TRACK]

    version = job.parent_id, *rows.aggregate(Count("pk"), Max("pk")).values()
    return held("tracks", library.pk, version, load)


@persistent()
def read_likes(job: Job) -> Steps:
    if job.checkpoint.get("place", {}) is None:
        return
    library = _library(job)
    likes = sync.likes_list(library, Origin.SPOTIFY)
    yield from sync.read_list(job, spotify_for(library.user_id), likes)


def _is_needed(job: Job) -> bool:
    """The plan of the likes can do without the person's playlists."""
    return "plan" not in job.args or job.args["part"] == SONGS


@persistent(when=_is_needed)
def read_playlists(job: Job) -> Steps:
    library = _library(job)
    spotify = spotify_for(library.user_id)
    if "stale" not in job.checkpoint:
        listed = spotify.playlists()
        made = notice_listing(library.user_id, [playlist.id for playlist in listed])
        own = [playlist for playlist in listed if playlist.owner.id == spotify.user_id]
        planned = [plan.source_id for plan in library.plans.all() if plan.source_id]
        changed = [
            (playlist.pk, snapshot)
            for playlist, snapshot in sync.note_playlists(library, own, made, planned).items()
            if playlist.origin != Origin.MADE or "plan" not in job.args  # only filing needs those
        ]
        job.checkpoint |= {"stale": changed, "total": len(changed)}
    stale, total = job.checkpoint["stale"], job.checkpoint["total"]
    if job.failures >= FAILURES_TO_PASS_OVER and stale:  # it must not hold up the others
        job.checkpoint["place"] = None
        stale.append(stale.pop(0))
    while stale:
        playlist, snapshot = Playlist.objects.get(pk=stale[0][0]), stale[0][1]
        seconds = CALLS_A_PLAYLIST * len(stale) * interval("spotify")
        try:
            if not sync.is_current(playlist, snapshot):
                for _ in sync.read_list(job, spotify, playlist, snapshot):
                    yield Progress(total - len(stale), total, seconds)
        except Refused as refusal:
            if refusal.problem is not Problem.REFUSED:  # else only this playlist is unreadable
                raise
        job.checkpoint["place"] = None
        stale.pop(0)


def look_up(job: Job) -> Steps:
    lane, reading = lanes.LANES[job.args["part"]], _reading(job)
    before = parts_of(job.parent_id).get(lane.after)
    tracks = _tracks(job)
    unread = max(reading.total / max(len(tracks), 1), 1) if reading else 1
    failures = job.checkpoint.setdefault("failures", {})
    for done, total, seconds in lanes.run_lane(lane, tracks, failures, more_coming=bool(reading)):
        calls_left = total * unread - done
        yield Progress(done, round(total * unread), seconds * calls_left / max(total - done, 1))
        if before and before.active:
            if reading:
                raise _wait_for(job, reading, len(tracks), ESTIMATE_EVERY)
            raise Wait(UNTIL_WOKEN)
    if reading:
        raise _wait_for(job, reading, len(tracks))


def embed_titles(job: Job) -> Steps:
    """Done while pages are still arriving, so that the first plan need not wait for it."""
    if not (model := load_text_model(settings.TEXT_MODEL)):
        return
    reading, library = _reading(job), _library(job)
    titles = [song_text(track.title, track.artists, track.album) for track in _tracks(job)]
    new = texts.unembedded(library, titles)
    total = max(len(titles), reading.total if reading else 0)
    for start in range(0, len(new), TEXTS_A_STEP):
        texts.embed_and_keep(library, model, new[start : start + TEXTS_A_STEP])
        yield Progress(len(titles) - max(len(new) - start - TEXTS_A_STEP, 0), total)
    if reading:
        raise _wait_for(job, reading, len(titles))


def read_lyrics(job: Job) -> Steps:
    return lyrics.read_new(_library(job))
