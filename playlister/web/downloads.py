"""Files to take away: a plan or a playlist in several forms, covers, and the library's backup."""

import io
from itertools import chain

from django.http import Http404, HttpRequest, HttpResponse
from django.utils.http import content_disposition_header
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from analysis.covers import cover
from playlister.library.store import as_collection, tracks_by_id
from playlister.plans import export
from playlister.plans.layout import Proposed
from playlister.plans.models import Plan
from playlister.sources.exports import write_collection
from playlister.web.access import own_library, own_version
from playlister.web.errors import explaining

TYPES = {
    "csv": "text/csv; charset=utf-8",
    "m3u8": "audio/x-mpegurl; charset=utf-8",
    "txt": "text/plain; charset=utf-8",
    "zip": "application/zip",
}


def _file(content: str | bytes, name: str, form: str) -> HttpResponse:
    disposition = content_disposition_header(True, f"{export.file_name(name)}.{form}")
    return HttpResponse(content, TYPES[form], headers={"Content-Disposition": disposition})


def _download(
    plan: Plan, name: str, playlists: list[Proposed], aside: dict[str, list[int]], form: str
) -> HttpResponse:
    placed = [song for playlist in playlists for song in playlist.songs]
    tracks = tracks_by_id(plan.library, chain(placed, *aside.values()), export.FIELDS_READ)
    match form:
        case "csv":
            return _file(export.as_csv(playlists, aside, tracks), name, form)
        case "zip":
            return _file(export.as_zip(playlists, aside, tracks), name, form)
        case "m3u8":
            return _file(export.as_m3u8(name, placed, tracks), name, form)
        case "txt":
            return _file(export.as_links(placed, tracks), name, form)
    raise Http404


@require_safe
def plan(request: HttpRequest, plan_id: int, form: str) -> HttpResponse:
    plan, version = own_version(request, plan_id)
    layout = version.layout
    return _download(plan, f"{plan.subject} organized", layout.shown, layout.set_aside, form)


@require_safe
@explaining
def playlist(request: HttpRequest, plan_id: int, key: int, form: str) -> HttpResponse:
    plan, version = own_version(request, plan_id)
    playlist = version.layout.playlist(key)
    return _download(plan, playlist.name, [playlist], {}, form)


@require_safe
@explaining
@cache_control(private=True, max_age=86_400)  # pages put the name and colour in its address
def cover_image(request: HttpRequest, plan_id: int, key: int) -> HttpResponse:
    playlist = own_version(request, plan_id)[1].layout.playlist(key)
    return HttpResponse(cover(playlist.name, playlist.colour, str(key)), "image/jpeg")


@require_safe
def backup(request: HttpRequest) -> HttpResponse:
    """Not streamed: behind some proxies, a file that broke off would pass for a whole one."""
    write_collection(stream := io.StringIO(newline=""), as_collection(own_library(request)))
    return _file(stream.getvalue(), "playlister-library", "csv")
