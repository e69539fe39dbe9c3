"""The person's playlists: which take part in filing, and what has been learned about each."""

from typing import Any

import numpy as np
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from analysis.finding import nearest_playlists
from playlister.library import store
from playlister.library.models import FILED, Library, Origin, Playlist
from playlister.plans.export import song_link
from playlister.plans.inbox import Inbox
from playlister.plans.layout import PlanError
from playlister.plans.models import Learning
from playlister.plans.ranking import Learned
from playlister.plans.study import STUDY, Study
from playlister.plans.summary import sound_of, summarise
from playlister.web import scatters
from playlister.web.access import current_library, own_playlist, own_song
from playlister.web.errors import explaining_on
from playlister.web.filing_forms import FILING_METHODS, TicksForm
from playlister.web.forms import checked
from playlister.web.inbox import inbox_of
from playlister.web.navigation import back
from playlister.web.syncing import studied
from playlister.workflows import filing
from playlister.workflows.library_jobs import learn_again

RECENTLY_FILED = 100


@studied
def playlists(request: HttpRequest, library: Library, context: dict[str, Any]) -> HttpResponse:
    inbox = inbox_of(library)
    ranking = inbox.ranking
    rows = [
        {
            "playlist": playlist,
            "learned": ranking.playlists.get(pk, Learned()),
            "ticked": pk in ranking.taking_part if playlist.ticked is None else playlist.ticked,
            "full": pk in ranking.full,
        }
        for pk, playlist in inbox.fileable.items()
    ]
    context |= {
        "rows": rows,
        "problem": ranking.problem,
        "method": library.learning.method,
        "methods": FILING_METHODS,
    }
    return render(request, "playlists/playlists.html", context)


@require_POST
@explaining_on("playlists")
@transaction.atomic
def tick(request: HttpRequest) -> HttpResponse:
    library, data = current_library(request), checked(TicksForm, request.POST).cleaned_data
    shown = library.playlists.filter(pk__in=data["shown"])
    shown.update(ticked=False)
    shown.filter(pk__in=data["playlists"]).update(ticked=True)
    Learning.objects.update_or_create(library=library, defaults={"method": data["method"]})
    learn_again(library)
    messages.success(request, "Saved. The inbox follows in a moment.")
    return redirect("playlists")


def nearest(study: Study, rows: list[int], but_for: int | None = None) -> list[dict[str, Any]]:
    found = nearest_playlists(rows, study.titled, count=4)
    named = [
        {
            "id": study.playlists[index][0],
            "name": study.titled[index].title,
            "distance": distance,
            "shared": 1 - distance,
        }
        for index, distance in found
    ]
    return [each for each in named if each["id"] != but_for][:3]


@require_safe
@explaining_on("playlists")
def playlist(request: HttpRequest, list_id: int) -> HttpResponse:
    playlist = own_playlist(request, list_id)
    library = playlist.library
    if not (study := STUDY.get(library)):
        return redirect("playlists")
    inbox, workspace = inbox_of(library), study.workspace
    songs = store.songs_by_playlist([playlist])[list_id]
    rows = workspace.recordings(songs)
    filed = playlist.decisions.filter(verdict__in=FILED).select_related("song").order_by("-at")
    ids = filed.exclude(song__track_id="").values_list("song__track_id", flat=True)
    context = {
        "library": library,
        "playlist": playlist,
        "size": len(songs),
        "summary": summarise(workspace, np.array(rows, int), 1, {}),
        "average": sound_of(workspace, np.array(study.own_rows, int)),
        "nearest": nearest(study, rows, but_for=list_id),
        "filed": filed[:RECENTLY_FILED],
        "links": "\n".join(map(song_link, ids)) if playlist.origin == Origin.FILE else "",
        "can_organize": playlist.origin != Origin.MADE and rows,
        "fileable": list_id in inbox.fileable,
    }
    if list_id in inbox.playlists:
        context |= _learned(playlist, inbox, study)
    return render(request, "playlists/playlist.html", context)


def _learned(playlist: Playlist, inbox: Inbox, study: Study) -> dict[str, Any]:
    learned = inbox.ranking.playlists[playlist.pk]
    judged = set(playlist.decisions.values_list("song", flat=True))
    fits = [(song, chance) for song, chance in learned.would_fit if song not in judged]
    tracks = store.tracks_by_id(playlist.library, [*learned.out_of_place, *dict(fits)])
    return {
        "learned": learned,
        "out_of_place": [(song, tracks[song]) for song in learned.out_of_place],
        "would_fit": [(song, tracks[song], chance) for song, chance in fits],
        "picture": scatters.new_songs_among_playlists(playlist, inbox, study.workspace),
    }


@require_POST
@explaining_on("playlists")
def add_song(request: HttpRequest, list_id: int, song_id: int) -> HttpResponse:
    playlist, song = own_playlist(request, list_id), own_song(request, song_id)
    inbox = inbox_of(playlist.library)
    if list_id not in inbox.playlists or song.library_id != playlist.library_id:
        raise PlanError("Songs cannot be filed into that playlist now.")
    filing.accept(inbox, song_id, [playlist], [])
    messages.success(request, f"Filed “{song.title}”.")
    return redirect("own_playlist", list_id)


@require_POST
def take_out(request: HttpRequest, list_id: int, song_id: int) -> HttpResponse:
    playlist, song = own_playlist(request, list_id), own_song(request, song_id)
    filing.take_out(playlist, song.pk)
    messages.success(request, f"“{song.title}” is being taken back out of “{playlist.title}”.")
    return back(request, "history")
