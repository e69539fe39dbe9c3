"""The pages and data that are mostly charts."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe

from playlister.library import store
from playlister.library.recordings import SECOND_COPY
from playlister.plans import maps
from playlister.plans.history import workspace_of
from playlister.plans.summary import SOUND
from playlister.web import figures, library_figures
from playlister.web.access import own_version
from playlister.web.errors import explaining

COLOUR_BY = SOUND | {"year": "Release year"}
COMPARED_AT_FIRST = 3
MOST_DUPLICATES = 200


@require_safe
@gzip_page
@explaining
def map_data(request: HttpRequest, plan_id: int) -> HttpResponse:
    plan, version = own_version(request, plan_id)
    layout, workspace = version.layout, workspace_of(plan)
    if "ready" in request.GET:  # the page asks this while it waits for the better map
        return JsonResponse({"final": maps.is_drawn(plan, layout.options.lean)})
    songs, (positions, final) = workspace.songs, maps.positions(plan, layout.options.lean)
    x, y = positions.astype(float).round(3).T.tolist()
    values = songs[list(COLOUR_BY)].round(2)
    values = values.astype(object).where(values.notna(), None)
    return JsonResponse(
        {
            "final": final,
            "playlists": [{"name": p.name, "colour": p.colour} for p in layout.shown],
            "x": x,
            "y": y,
            "playlist": workspace.labels(layout.shown).tolist(),
            "id": songs["id"].tolist(),
            "track": songs["track_id"].tolist(),
            "title": songs["title"].tolist(),
            "artists": [", ".join(names) for names in songs["artists"]],
            "features": {label: values[name].tolist() for name, label in COLOUR_BY.items()},
        }
    )


@require_safe
def compare(request: HttpRequest, plan_id: int) -> HttpResponse:
    plan, version = own_version(request, plan_id)
    shown, keys = version.layout.shown, request.GET.getlist("playlist")
    chosen = [each for each in shown if str(each.key) in keys] or shown[:COMPARED_AT_FIRST]
    context = {
        "plan": plan,
        "playlists": shown,
        "chosen": [each.key for each in chosen],
        "overlay": figures.overlay(chosen),
        "charts": figures.rankings(shown),
    }
    return render(request, "plan/compare.html", context)


@require_safe
@explaining
def library(request: HttpRequest, plan_id: int) -> HttpResponse:
    plan, version = own_version(request, plan_id)
    songs, own = workspace_of(plan).songs, store.playlist_sizes(plan.library)
    copies = version.layout.set_aside.get(SECOND_COPY, [])
    tracks = store.tracks_by_id(plan.library, copies[:MOST_DUPLICATES])
    context = {
        "plan": plan,
        "sections": {
            "Through the years": library_figures.over_time(songs),
            "How it sounds": library_figures.sound(songs),
            "Your own playlists": library_figures.playlists(own),
        },
        "copies": len(copies),
        "duplicates": [tracks[song] for song in copies[:MOST_DUPLICATES]],
    }
    return render(request, "plan/library.html", context)
