"""Lists of a plan's songs: a playlist's, those set aside, and search results."""

from dataclasses import dataclass
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from playlister.library.store import tracks_by_id
from playlister.plans import queries
from playlister.plans.filters import BY_HAND, NOISE
from playlister.plans.history import workspace_of
from playlister.plans.layout import Proposed
from playlister.plans.models import Plan, Version
from playlister.sources.records import Track
from playlister.web.access import own_version
from playlister.web.errors import explaining
from playlister.web.forms import ORDERS
from playlister.web.paging import page_of

MOVABLE = (BY_HAND, NOISE)  # any other reason would set the song aside again


@dataclass(frozen=True)
class Row:
    id: int
    track: Track
    home: Proposed | None
    next_best: Proposed | None
    reason: str

    @property
    def movable(self) -> bool:
        return not self.home.locked if self.home else self.reason in MOVABLE


def _listing(request: HttpRequest, plan: Plan, version: Version, ids: list[int]) -> dict[str, Any]:
    layout, page = version.layout, page_of(request, ids)
    tracks = tracks_by_id(plan.library, page)
    by_key = {playlist.key: playlist for playlist in layout.shown}
    homes = {song: playlist for playlist in layout.shown for song in playlist.songs}
    doubts = {s: by_key[key] for p in layout.shown for s, key in p.summary.doubtful.items()}
    reasons = {song: reason for reason, songs in layout.set_aside.items() for song in songs}
    rows = [Row(s, tracks[s], homes.get(s), doubts.get(s), reasons.get(s, "")) for s in page]
    return {"plan": plan, "version": version, "layout": layout, "page": page, "rows": rows}


@require_safe
@explaining
def playlist(request: HttpRequest, plan_id: int, key: int) -> HttpResponse:
    plan, version = own_version(request, plan_id)
    playlist = version.layout.playlist(key)
    context = _listing(request, plan, version, playlist.songs)
    return render(request, "plan/playlist.html", context | {"playlist": playlist, "orders": ORDERS})


@require_safe
def preview(request: HttpRequest, plan_id: int, key: int) -> HttpResponse:
    plan, version = own_version(request, plan_id)
    if not (playlist := next((each for each in version.layout.shown if each.key == key), None)):
        raise Http404
    context = _listing(request, plan, version, playlist.songs)
    return render(request, "plan/preview.html", context | {"playlist": playlist})


@require_safe
def set_aside(request: HttpRequest, plan_id: int) -> HttpResponse:
    plan, version = own_version(request, plan_id)
    aside, wanted = version.layout.set_aside, request.GET.get("why", "")
    chosen = wanted if wanted in aside else ""
    ids = aside[chosen] if chosen else [song for songs in aside.values() for song in songs]
    context = _listing(request, plan, version, ids) | {
        "reasons": [(reason, len(songs)) for reason, songs in aside.items()],
        "chosen": chosen,
        "any_movable": any(reason in aside for reason in MOVABLE),
    }
    return render(request, "plan/set_aside.html", context)


@require_safe
@explaining
def search(request: HttpRequest, plan_id: int) -> HttpResponse:
    plan, version = own_version(request, plan_id)
    query, doubtful = request.GET.get("q", ""), "doubtful" in request.GET
    if doubtful:
        ids = [song for playlist in version.layout.shown for song in playlist.summary.doubtful]
    else:
        ids = queries.search(workspace_of(plan), query)
    context = _listing(request, plan, version, ids) | {"query": query, "doubtful": doubtful}
    return render(request, "plan/search.html", context)


@require_safe
@explaining
def why(request: HttpRequest, plan_id: int, song_id: int) -> HttpResponse:
    plan, version = own_version(request, plan_id)
    sentences = queries.why_here(workspace_of(plan), version.layout, song_id)
    return render(request, "plan/why.html", {"sentences": sentences})
