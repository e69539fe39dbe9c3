"""Autopilot's switch, and the history of what has been filed."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST, require_safe

from playlister.jobs.models import State
from playlister.library import store
from playlister.library.models import FILED, Library, Origin
from playlister.plans.layout import PlanError
from playlister.plans.models import Autopilot
from playlister.publishing.models import Action, Change, Outcome, Purpose, Save
from playlister.sources.records import Track
from playlister.web.access import own_library, own_save
from playlister.web.errors import explaining_on
from playlister.web.filing_forms import SCHEDULES, AutopilotForm
from playlister.web.forms import checked
from playlister.web.songs import SONGS_A_PAGE
from playlister.workflows import autopilot as pilots
from playlister.workflows.library_jobs import AUTOPILOT, SYNC
from playlister.workflows.progress import progress_of
from playlister.workflows.save import publishing_job

SAVES_A_PAGE = 25
SONGS_SHOWN = 5
LISTED = [Purpose.INBOX, Purpose.AUTOPILOT, Purpose.REFRESH]


def _standing(library: Library) -> dict[str, object]:
    pilot = Autopilot.objects.filter(library=library).first()
    if not (pilot and pilot.hours):
        return {"library": library, "pilot": pilot}
    run, job, writing = (
        SYNC.active(library),
        AUTOPILOT.latest(library),
        publishing_job(library.user_id),
    )
    stopped = [each for each in (job, writing) if each and each.state == State.FAILED]
    return {
        "library": library,
        "pilot": pilot,
        "running": pilot.next_at <= timezone.now(),
        "held_up": (run and progress_of(run).held_up) or writing,
        "problem": pilot.problem or next((each.problem for each in stopped), ""),
    }


@require_safe
def autopilot(request: HttpRequest) -> HttpResponse:
    library = own_library(request)
    fresh = library.plans.filter(keep_fresh=True).select_related("source")
    context = _standing(library) | {"schedules": SCHEDULES, "fresh": fresh}
    return render(request, "autopilot/autopilot.html", context)


@require_POST
@explaining_on("autopilot")
def switch(request: HttpRequest) -> HttpResponse:
    library = own_library(request)
    if "off" in request.POST:
        pilots.switch_off(library)
        messages.success(request, "Autopilot is off.")
    elif "now" in request.POST:
        pilots.run_now(library.user_id)
    elif library.follows_spotify:
        pilots.switch_on(library, **checked(AutopilotForm, request.POST).cleaned_data)
    else:
        raise PlanError("Autopilot needs Spotify, to learn of new likes.")
    return redirect("autopilot")


@dataclass(frozen=True)
class Line:
    song_id: int
    track: Track
    playlist: str
    status: str
    undo_in: int | None  # the library's playlist, while the song can be taken back out of it


def _entries(save: Save) -> list[tuple[Change, int]]:
    changes = sorted(save.changes.all(), key=lambda change: change.pk)
    moving = (change for change in changes if change.action in (Action.ADD, Action.TAKE_OUT))
    return [(change, song) for change in moving for song in change.songs]


def _lines(library: Library, entries: Iterable[tuple[Change, int]]) -> dict[tuple[int, int], Line]:
    entries = list(entries)
    songs = {song for _, song in entries}
    tracks = store.tracks_by_id(library, songs)
    filed = library.decisions.filter(verdict__in=FILED, song__in=songs)
    mirrors = filed.filter(playlist__origin__in=[Origin.SPOTIFY, Origin.MADE])
    standing = {
        (song, spotify_id): playlist
        for song, spotify_id, playlist in mirrors.values_list(
            "song", "playlist__external_id", "playlist"
        )
    }

    def line(change: Change, song: int) -> Line:
        mirror = standing.get((song, change.playlist.spotify_id))
        if song in change.written:
            kept = mirror or not change.approval.is_filing
            status = (
                "Taken out" if change.action == Action.TAKE_OUT else "" if kept else "Taken back"
            )
        elif change.outcome == Outcome.OPEN:
            status = "On its way" if mirror else "Taken back"
        else:
            status, mirror = "Was there already" if mirror else change.note or "Not added", None
        return Line(song, tracks[song], change.playlist.name, status, mirror)

    return {(change.pk, song): line(change, song) for change, song in entries}


@require_safe
def history(request: HttpRequest) -> HttpResponse:
    library = own_library(request)
    saves = Save.objects.filter(user=library.user, purpose__in=LISTED).select_related("undo")
    newest_first = saves.order_by("-pk").prefetch_related("changes__playlist")
    page = Paginator(newest_first, SAVES_A_PAGE).get_page(request.GET.get("page"))
    entries = {save: _entries(save) for save in page}
    lines = _lines(library, (entry for each in entries.values() for entry in each[:SONGS_SHOWN]))
    runs = [
        (save, len(each), [lines[change.pk, song] for change, song in each[:SONGS_SHOWN]])
        for save, each in entries.items()
    ]
    context = _standing(library) | {"page": page, "runs": runs}
    return render(request, "autopilot/history.html", context)


@require_safe
def run(request: HttpRequest, save_id: int) -> HttpResponse:
    save = own_save(request, save_id)
    page = Paginator(_entries(save), SONGS_A_PAGE).get_page(request.GET.get("page"))
    lines = _lines(own_library(request), page).values()
    context = {"save": save, "page": page, "lines": lines, "count": page.paginator.count}
    return render(request, "autopilot/run.html", context)
