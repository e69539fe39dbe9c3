"""Fetching lyrics, and what is learned from them. No page is given the text."""

from typing import Any

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from playlister.jobs.pacing import interval
from playlister.library import lyrics as stored
from playlister.library import store
from playlister.library.models import Library
from playlister.plans.extras import GENRES, PICTURES, pictured, pictures_stamp
from playlister.plans.layout import PlanError
from playlister.plans.models import Learning
from playlister.web import lyrics_figures
from playlister.web.access import current_library
from playlister.web.errors import explaining_on
from playlister.web.filing_forms import PlaylistsForm
from playlister.web.forms import checked
from playlister.web.paging import page_of
from playlister.web.syncing import studied, study_of
from playlister.workflows import fetch_lyrics
from playlister.workflows.library_jobs import FETCH_LYRICS, refresh_extras
from playlister.workflows.progress import no_worker

MOST_PICTURED = 8


def _fetching(library: Library) -> dict[str, Any]:
    job, coverage = FETCH_LYRICS.active(library), stored.coverage(library)
    return {
        "library": library,
        "coverage": coverage,
        "seconds_needed": coverage["unasked"] * interval("lrclib"),
        "job": job,
        "unclaimed": job and no_worker(job),
    }


@studied
def lyrics(request: HttpRequest, library: Library, context: dict[str, Any]) -> HttpResponse:
    return render(request, "lyrics/lyrics.html", context | _fetching(library))


@require_safe
def progress(request: HttpRequest) -> HttpResponse:
    return render(request, "lyrics/progress.html", _fetching(current_library(request)))


@require_POST
@explaining_on("lyrics")
def switch(request: HttpRequest) -> HttpResponse:
    library = current_library(request)
    if library.is_demo:
        raise PlanError("The demo’s songs are invented, so nobody has their lyrics.")
    if "on" in request.POST:
        fetch_lyrics.switch_on(library)
    else:
        fetch_lyrics.switch_off(library, forget="forget" in request.POST)
    if "forget" in request.POST:
        messages.success(request, "The fetched lyrics are deleted.")
    return redirect("lyrics")


@studied
def pictures(request: HttpRequest, library: Library, context: dict[str, Any]) -> HttpResponse:
    study, chosen = study_of(library), pictured(library)
    context |= {
        "playlists": store.every_playlist(library),
        "chosen": chosen,
        "most": MOST_PICTURED,
        "any_lyrics": study.workspace.vectors.known["lyrics"].any(),
    }
    if found := PICTURES.get(library, pictures_stamp(library, study.stamp)):
        context |= {
            "note": found.note,
            "clouds": lyrics_figures.clouds(chosen, found),
            "chart": lyrics_figures.words_and_songs(chosen, found, study.workspace),
        }
    return render(request, "lyrics/pictures.html", context)


@require_POST
@explaining_on("pictures")
@transaction.atomic
def choose(request: HttpRequest) -> HttpResponse:
    library, wanted = current_library(request), checked(PlaylistsForm, request.POST).cleaned_data
    if len(wanted["playlists"]) > MOST_PICTURED:
        raise PlanError(f"Choose at most {MOST_PICTURED} playlists: more make the picture a blur.")
    Learning.objects.update_or_create(library=library, defaults={"pictured": wanted["playlists"]})
    refresh_extras(library)
    return redirect("pictures")


@studied
def genres(request: HttpRequest, library: Library, context: dict[str, Any]) -> HttpResponse:
    study = study_of(library)
    context["ready"] = GENRES.stamp(library) == study.stamp
    if found := GENRES.get(library, study.stamp):
        surest_first = sorted(found.guesses.items(), key=lambda item: -item[1][0][1])
        page = page_of(request, surest_first)
        rows = [row for row, _ in page] + [each.row for each in found.report.mistakes]
        song_at = dict(zip(rows, study.workspace.ids(rows), strict=True))
        tracks = store.tracks_by_id(library, song_at.values())
        context |= {
            "report": found.report,
            "confusion": lyrics_figures.confusion(found.report),
            "mistakes": [(tracks[song_at[each.row]], each) for each in found.report.mistakes],
            "page": page,
            "guesses": [(song_at[row], tracks[song_at[row]], guessed) for row, guessed in page],
        }
    return render(request, "lyrics/genres.html", context)
