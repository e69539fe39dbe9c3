"""Save to Spotify, Undo, and the list of what Playlister has made."""

from django.contrib import messages
from django.db import transaction
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

from playlister.jobs.pacing import interval
from playlister.library.models import Song
from playlister.library.store import tracks_by_id
from playlister.publishing import approve
from playlister.publishing.adding import SEARCH_BUDGET
from playlister.publishing.difference import differences
from playlister.publishing.models import Purpose, Save, Status, Target
from playlister.publishing.report import Report
from playlister.web.access import own_made_playlist, own_plan, own_save, own_version, user_of
from playlister.web.errors import explaining
from playlister.web.forms import SaveForm, checked
from playlister.workflows.progress import no_worker
from playlister.workflows.save import publishing_job, start_publishing

MOST_LISTED = 100  # songs, for each kind of change to a playlist
RECENT_SAVES = 20
OF_PLANS = [Purpose.PLAN, Purpose.REMOVAL]  # filing has a history of its own


def _carry_out(save: Save) -> HttpResponse:
    start_publishing(save.user_id)
    return redirect("save", save.pk)


@require_POST
@explaining
@transaction.atomic
def save_plan(request: HttpRequest, plan_id: int) -> HttpResponse:
    plan, data = own_plan(request, plan_id), checked(SaveForm, request.POST).cleaned_data
    if save := approve.approve_plan(plan, data["version"], data["playlists"], data["name_prefix"]):
        return _carry_out(save)
    ticked = bool(data["playlists"])
    messages.info(request, "Spotify has these already." if ticked else "Tick a playlist to save.")
    return redirect("plan", plan_id)


@require_safe
def changes(request: HttpRequest, plan_id: int) -> HttpResponse:
    plan, version = own_version(request, plan_id)
    found = [each for each in differences(plan, version.layout) if each.kind != "same"]
    lists = [
        (each.added[:MOST_LISTED], each.taken_out[:MOST_LISTED])
        if each.kind == "update"
        else ([], [])
        for each in found
    ]
    tracks = tracks_by_id(
        plan.library, (song for pair in lists for songs in pair for song in songs)
    )
    rows = [
        (each, [tracks[song] for song in added], [tracks[song] for song in taken_out])
        for each, (added, taken_out) in zip(found, lists, strict=True)
    ]
    return render(request, "saves/changes.html", {"plan": plan, "rows": rows})


@require_safe
def save(request: HttpRequest, save_id: int) -> HttpResponse:
    save = own_save(request, save_id)
    job = publishing_job(save.user_id)  # first: once it has ended, the journal shows all it did
    report = Report.of(save)
    held_up = job and job.held_up
    if not report.calls_left or (report.only_covers_left and held_up):
        stage = "finished"
    else:
        stage = "working" if job and job.active else "stopped"
    context = {
        "save": save,
        "report": report,
        "job": job,
        "stage": stage,
        "no_worker": job and no_worker(job),
        "seconds_left": report.calls_left * interval("spotify"),
        "undo": Save.objects.filter(undoes=save).first(),
        "missed": Song.objects.in_bulk(report.missed).values() if stage == "finished" else (),
        "budget": SEARCH_BUDGET,
    }
    if "stage" not in request.GET:
        return render(request, "saves/save.html", context)
    if request.GET["stage"] != stage:
        return HttpResponseClientRefresh()
    return render(request, "saves/progress.html", context)


@require_POST
def retry(request: HttpRequest, save_id: int) -> HttpResponse:
    return _carry_out(own_save(request, save_id))


@require_POST
@transaction.atomic
def undo(request: HttpRequest, save_id: int) -> HttpResponse:
    save = own_save(request, save_id)
    is_undo = save.purpose == Purpose.UNDO
    return _carry_out(save if is_undo else approve.approve_undo(user_of(request), save))


@require_safe
def made(request: HttpRequest) -> HttpResponse:
    user = user_of(request)
    playlists = Target.objects.filter(user=user).order_by("-pk").defer("songs")
    saves = Save.objects.filter(
        Q(purpose__in=OF_PLANS) | Q(undoes__purpose__in=OF_PLANS), user=user
    )
    context = {
        "live": playlists.filter(status=Status.LIVE),
        "gone": playlists.filter(status__in=[Status.REMOVED, Status.DELETED]).defer("tracks"),
        "saves": saves.select_related("plan__source").order_by("-pk")[:RECENT_SAVES],
    }
    return render(request, "saves/made.html", context)


@require_POST
@explaining
@transaction.atomic
def remove(request: HttpRequest, playlist_id: int) -> HttpResponse:
    playlist, force = own_made_playlist(request, playlist_id), "anyway" in request.POST
    save = approve.approve_removal(user_of(request), playlist, even_if_edited=force)
    return _carry_out(save) if save else redirect("made")
