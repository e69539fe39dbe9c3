"""The inbox: one song at a time, with its likeliest homes."""

from typing import Any

from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST

from playlister.jobs.models import State
from playlister.library import decisions, store
from playlister.library.models import Decision, Library, Membership, Origin, Verdict
from playlister.plans.inbox import Inbox
from playlister.plans.layout import PlanError
from playlister.plans.ranking import RANKING
from playlister.plans.study import STUDY
from playlister.web.access import current_library
from playlister.web.errors import explaining_on
from playlister.web.filing_forms import DecisionForm, SongsForm
from playlister.web.filters import counted
from playlister.web.forms import checked
from playlister.web.paging import page_of
from playlister.web.syncing import studied
from playlister.workflows import filing
from playlister.workflows.save import publishing_job

STRAYS_NAMED = 4


def inbox_of(library: Library) -> Inbox:
    if not (ranking := RANKING.get(library)):
        raise PlanError("Your playlists have not been learned yet.")
    return Inbox(library, ranking)


def _desk(inbox: Inbox, first: int | None = None) -> dict[str, Any]:
    """The part of the page that each decision replaces."""
    library, job = inbox.library, publishing_job(inbox.library.user_id)
    context: dict[str, Any] = {
        "inbox": inbox,
        "library": library,
        "dismissed": _set_aside(library).count(),
        "stopped": job if job and job.problem and job.state != State.DONE else None,
    }
    waiting = inbox.find(first) or next(iter(inbox.waiting), None)
    if waiting and (study := STUDY.get(library)):
        context["card"] = inbox.card(waiting, study.workspace)
        context["song"] = library.songs.get(pk=waiting.song)
    return context


def _set_aside(library: Library) -> QuerySet[Decision]:
    liked = store.members(library, None).values("song")
    return library.decisions.filter(verdict=Verdict.DISMISSED, song__in=liked)


@studied
def inbox(request: HttpRequest, library: Library, context: dict[str, Any]) -> HttpResponse:
    inbox = inbox_of(library)
    waiting = {each.song for each in inbox.waiting}.union(inbox.songs_judged(Verdict.DISMISSED))
    offered = Membership.objects.filter(
        playlist__library=library, playlist__origin=Origin.GENERATED
    )
    waiting -= set(offered.values_list("song", flat=True))
    strays = [(name, [s for s in songs if s in waiting]) for name, songs in inbox.ranking.strays]
    tracks = store.tracks_by_id(library, (s for _, songs in strays for s in songs[:STRAYS_NAMED]))
    context |= _desk(inbox) | {
        "strays": [
            (name, songs, [tracks[song] for song in songs[:STRAYS_NAMED]])
            for name, songs in strays
            if songs
        ],
    }
    return render(request, "inbox/inbox.html", context)


@require_POST
@explaining_on("inbox")
def decide(request: HttpRequest) -> HttpResponse:
    library, now = current_library(request), timezone.now()
    data, inbox = checked(DecisionForm, request.POST).cleaned_data, inbox_of(library)
    if not (song := library.songs.filter(pk=data["song"]).first()):
        raise PlanError("That song is no longer in your library.")
    shown = [inbox.playlists[pk] for pk in data["shown"] if pk in inbox.playlists]
    wanted = [data["home"]] if data["home"] else data["playlists"]
    chosen = [inbox.playlists[pk] for pk in wanted if pk in inbox.playlists]
    last: dict[str, Any] = {"song": song, "at": now.isoformat(), "action": data["action"]}
    accepted = library.decisions.filter(song=song, verdict=Verdict.ACCEPTED)
    if data["action"] == "undo":
        filing.reconsider(library, song.pk, data["since"] or now)
    elif data["action"] and accepted.exists():
        last["action"] = "filed"  # in another tab
    elif data["action"] == "skip":
        decisions.put_off(library, song.pk, Verdict.SKIPPED)
    elif data["action"] == "none":
        filing.dismiss(library, song.pk, shown)
    elif chosen:
        filing.accept(inbox, song.pk, chosen, shown)
        last |= {"action": "file", "playlists": chosen}
    else:
        last["action"] = "gone" if wanted else "unticked"
    if "HX-Request" not in request.headers:
        return redirect("inbox")
    again = song.pk if last["action"] in ("undo", "gone", "unticked") else None
    context = _desk(Inbox(library, inbox.ranking), again) | {"last": last}
    return render(request, "inbox/desk.html", context)


@studied
def confident(request: HttpRequest, library: Library, context: dict[str, Any]) -> HttpResponse:
    inbox = inbox_of(library)
    page = page_of(request, inbox.confident)
    tracks = store.tracks_by_id(library, (each.song for each in page))
    rows = [(each.song, tracks[each.song], inbox.sure_home(each)) for each in page]
    elsewhere = [each.song for each in inbox.confident if each.song not in tracks]
    context |= {"page": page, "rows": rows, "elsewhere": elsewhere}
    return render(request, "inbox/confident.html", context)


@require_POST
@explaining_on("inbox")
def accept_confident(request: HttpRequest) -> HttpResponse:
    """The form names its songs, since each new ranking may be sure of others."""
    inbox = inbox_of(current_library(request))
    named = set(checked(SongsForm, request.POST).cleaned_data["songs"])
    songs = [each for each in inbox.confident if each.song in named]
    filing.accept_confident(inbox, songs)
    messages.success(request, f"Filed {counted(len(songs), 'song')}.")
    return redirect("inbox")


@studied
def dismissed(request: HttpRequest, library: Library, context: dict[str, Any]) -> HttpResponse:
    rows = _set_aside(library).select_related("song")
    page = page_of(request, rows.order_by("-at"))
    return render(request, "inbox/dismissed.html", context | {"page": page})


@require_POST
@explaining_on("dismissed")
def bring_back(request: HttpRequest) -> HttpResponse:
    songs = checked(SongsForm, request.POST).cleaned_data["songs"]
    filing.bring_back(current_library(request), songs)
    return redirect("dismissed")
