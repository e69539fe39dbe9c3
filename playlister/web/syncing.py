"""For the pages that need the whole library studied: how far that has come."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

from playlister.jobs import queue
from playlister.jobs.models import Job, State
from playlister.library.models import Library
from playlister.plans.models import Learning
from playlister.plans.ranking import RANKING
from playlister.plans.study import STUDY, Study
from playlister.web.access import current_library
from playlister.web.errors import View
from playlister.web.navigation import back
from playlister.workflows import library_jobs as jobs
from playlister.workflows.progress import no_worker, progress_of
from playlister.workflows.sync import sync_if_stale

WATCHED = (jobs.SYNC, jobs.LEARN, jobs.EXTRAS, jobs.LIST_FOLLOWED, jobs.READ_FOLLOWED)


def standing(library: Library, run: Job | None) -> dict[str, Any]:
    """`stage` changes whenever a page that is waiting has something new to show."""
    active = queue.active_jobs().filter(key__in=[each.key(library) for each in WATCHED])
    busy = sorted(active.values_list("kind", flat=True))
    ranked, extras = RANKING.stamp(library), jobs.EXTRAS.latest(library)
    failed = (job for job in (run, extras) if job and job.state == State.FAILED)
    return {
        "library": library,
        "run": run,
        "failed": next(failed, None),
        "busy": busy,
        "ranked": bool(ranked),
        "ranking_stamp": ranked[:12],
        "progress": progress_of(run) if run and run.active else None,
        "no_worker": run and no_worker(run),
        "stage": "-".join([ranked[:12], *busy]),
    }


def studied(view: Callable[..., HttpResponse]) -> View:
    """Syncs the library if that is due, and shows progress until there is a first result."""

    @wraps(view)
    def wrapped(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        library = current_library(request)
        if not (library.follows_spotify or library.playlists.exists()):
            return render(request, "library/empty.html")
        run, extras = sync_if_stale(library), jobs.EXTRAS.latest(library)
        if not (extras and extras.state == State.FAILED):
            jobs.refresh_extras(library)  # the corpus may have changed
        context = standing(library, run)
        if not context["ranked"]:
            return render(request, "library/waiting.html", context)
        return view(request, library, context, **kwargs)

    return require_safe(wrapped)


def study_of(library: Library) -> Study:
    """For a view that is `studied`."""
    if not (study := STUDY.get(library)):
        raise Http404  # its person has just deleted their data
    return study


@require_safe
def status(request: HttpRequest) -> HttpResponse:
    library = current_library(request)
    context = standing(library, jobs.SYNC.latest(library))
    context |= {"reload": "stage" in request.GET, "shown": request.GET.get("shown")}
    if context["reload"] and context["stage"] != request.GET["stage"]:
        return HttpResponseClientRefresh()
    return render(request, "library/syncing.html", context)


@require_POST
def sync_now(request: HttpRequest) -> HttpResponse:
    library = current_library(request)
    Learning.objects.get_or_create(library=library)
    jobs.SYNC.start(library)
    return back(request, "inbox")
