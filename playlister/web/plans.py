"""The plan page, and the run that makes it."""

from math import isqrt
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

from playlister.library.clients import SERVICE_NAMES
from playlister.library.store import own_playlists
from playlister.plans.models import Autopilot, Plan, Version
from playlister.publishing.approve import open_changes
from playlister.publishing.difference import differences
from playlister.publishing.models import Purpose, Save
from playlister.web import figures, forms
from playlister.web.access import own_plan
from playlister.web.errors import explaining
from playlister.workflows import organize
from playlister.workflows.create import why_not_fresh
from playlister.workflows.progress import no_worker, progress_of

SIGNALS = {
    "audio": "Audio features",
    "tags": "Genre tags",
    "era": "Release year",
    "text": "Titles and albums",
    "company": "In your playlists",
    "lyrics": "Lyrics",
}
SERVICES = SERVICE_NAMES | {"spotify": "Spotify (for your own playlists)"}


def _run_context(plan: Plan) -> dict[str, Any]:
    """`stage` changes whenever the page around the progress must be drawn anew."""
    # The run is read first: once it has ended, the plan that it left is there to be read.
    run = organize.latest_run(plan)
    plan.refresh_from_db(fields=["provisional", "coverage", "missing_services", "fingerprint"])
    active = bool(run and run.active)
    return {
        "plan": plan,
        "run": run,
        "progress": progress_of(run) if run and active else None,
        "no_worker": run and no_worker(run),
        "stage": f"{active}-{plan.provisional}-{plan.fingerprint[:12]}",
    }


@require_safe
def plan(request: HttpRequest, plan_id: int) -> HttpResponse:
    plan = own_plan(request, plan_id)
    context = _run_context(plan)
    if not (version := plan.newest_version()):
        return render(request, "plan/waiting.html", context)
    context |= _plan_context(plan, version) | {"adjusting": "adjust" in request.GET}
    return render(request, "plan/plan.html", context)


def _plan_context(plan: Plan, version: Version) -> dict[str, Any]:
    layout, user, songs = version.layout, plan.library.user, plan.coverage["songs"]
    found = differences(plan, layout)
    last_save = Save.objects.filter(user=user, purpose=Purpose.PLAN).order_by("pk").last()
    unfinished = open_changes(user.pk).last()
    return {
        "version": version,
        "layout": layout,
        "cards": [each for each in found if each.proposed],
        "leaving": [each for each in found if not each.proposed],
        "is_update": any(each.made for each in found),
        "differs": any(each.kind != "same" for each in found),
        "unfinished_save": unfinished and unfinished.approval_id,
        "prefix": last_save.prefix if last_save else forms.DEFAULT_PREFIX,
        "coverage": [
            (label, plan.coverage.get(name, 0))
            for name, label in SIGNALS.items()
            if name != "lyrics" or plan.coverage.get(name)
        ],
        "missing": [SERVICES[name] for name in plan.missing_services],
        "doubtful": sum(len(playlist.summary.doubtful) for playlist in layout.shown),
        "elbow": figures.elbow(layout),
        "count": layout.options.count or len(layout.shown),
        "genres": sorted({genre for each in layout.shown for genre in each.summary.genres}),
        "leans": {
            lean: label
            for lean, label in forms.LEANS.items()
            if lean != "themes" or plan.coverage.get("lyrics")
        },
        "methods": forms.METHODS,
        "most_playlists": max(min(2 * isqrt(songs), songs, forms.MOST_PLAYLISTS), len(found)),
        "autopilot_on": Autopilot.objects.filter(library=plan.library).exclude(hours=None).exists(),
        "not_fresh": plan.keep_fresh and why_not_fresh(plan, layout),
        "sources": [] if plan.library.is_demo else own_playlists(plan.library),
    }


@require_safe
def status(request: HttpRequest, plan_id: int) -> HttpResponse:
    context = _run_context(own_plan(request, plan_id))
    if context["stage"] != request.GET.get("stage"):
        return HttpResponseClientRefresh()
    return render(request, "plan/progress.html", context)


@require_POST
@explaining
def again(request: HttpRequest, plan_id: int) -> HttpResponse:
    plan = own_plan(request, plan_id)
    organize.start_organizing(plan.library, plan.source)
    return redirect("plan", plan_id)


@require_POST
def cancel(request: HttpRequest, plan_id: int) -> HttpResponse:
    organize.cancel(own_plan(request, plan_id))
    return redirect("plan", plan_id)


@require_POST
def stop_waiting(request: HttpRequest, plan_id: int) -> HttpResponse:
    organize.stop_waiting(own_plan(request, plan_id))
    return redirect("plan", plan_id)
