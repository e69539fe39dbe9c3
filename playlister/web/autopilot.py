"""Autopilot's switch, and the history of what has been filed."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST, require_safe

from playlister.jobs.models import State
from playlister.library.models import Library
from playlister.plans.layout import PlanError
from playlister.plans.models import Autopilot
from playlister.publishing.models import Purpose, Save
from playlister.sources.errors import Problem
from playlister.web.access import own_library, own_save
from playlister.web.errors import explaining_on
from playlister.web.filing_forms import SCHEDULES, AutopilotForm
from playlister.web.forms import checked
from playlister.web.history_lines import count_songs, entries_of, lines_of
from playlister.web.paging import page_of
from playlister.workflows import autopilot as pilots
from playlister.workflows.library_jobs import AUTOPILOT, SYNC
from playlister.workflows.progress import no_worker, progress_of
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
    stopped = (each.problem for each in (job, writing) if each and each.state == State.FAILED)
    lost_grant = library.user.must_reconnect
    problem = Problem.RECONNECT if lost_grant else pilot.problem or next(stopped, "")
    waiting = (run and progress_of(run).held_up, writing)
    held_up = next((each for each in waiting if each and each.held_up), None)
    due = pilot.next_at <= timezone.now()
    return {
        "library": library,
        "pilot": pilot,
        "problem": problem,
        "held_up": held_up,
        "running": due and job and job.active and not (held_up or lost_grant),
        "no_worker": job and no_worker(job),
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


@require_safe
def history(request: HttpRequest) -> HttpResponse:
    library = own_library(request)
    job = publishing_job(library.user_id)  # first: once it has ended, the journal shows all it did
    saves = Save.objects.filter(user=library.user, purpose__in=LISTED).select_related("undo")
    newest_first = saves.order_by("-pk").prefetch_related("changes__playlist")
    page = page_of(request, newest_first, SAVES_A_PAGE)
    entries = {save: entries_of(save) for save in page}
    lines = lines_of(library, (entry for each in entries.values() for entry in each[:SONGS_SHOWN]))
    runs = [
        {
            "save": save,
            "count": count_songs(each),
            "lines": [lines[change.pk, song] for change, song in each[:SONGS_SHOWN]],
            "more": len(each) > SONGS_SHOWN,
        }
        for save, each in entries.items()
    ]
    writing = job and job.active and not job.held_up
    context = _standing(library) | {"page": page, "runs": runs, "writing": writing}
    return render(request, "autopilot/history.html", context)


@require_safe
def run(request: HttpRequest, save_id: int) -> HttpResponse:
    save = own_save(request, save_id)
    page = page_of(request, entries := entries_of(save))
    lines = lines_of(own_library(request), page).values()
    context = {"save": save, "page": page, "lines": lines, "count": count_songs(entries)}
    return render(request, "autopilot/run.html", context)
