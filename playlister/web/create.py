"""The Create page: a playlist from a few songs or words. Its whole state is in its address."""

from typing import Any
from urllib.parse import urlencode

import numpy as np
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from analysis.naming import LONGEST_NAME
from playlister.library import store
from playlister.library.models import Library
from playlister.plans import queries, recipes
from playlister.plans.extras import DISCOVERIES
from playlister.plans.layout import PlanError
from playlister.plans.models import Plan
from playlister.plans.recipes import Recipe
from playlister.plans.study import STUDY, Study
from playlister.sources.records import Track, fold
from playlister.web import create_forms
from playlister.web.access import current_library, own_plan
from playlister.web.create_forms import MakeForm, RecipeForm
from playlister.web.errors import explaining, explaining_on
from playlister.web.forms import checked, insist_valid
from playlister.web.playlists import nearest
from playlister.web.syncing import studied, study_of
from playlister.workflows import create as creating

MATCHES = 8
EXAMPLES = ("rainy sunday jazz", "90s rap for the gym", "sad, no vocals", "en español")


@studied
def create(request: HttpRequest, library: Library, context: dict[str, Any]) -> HttpResponse:
    study, form = study_of(library), RecipeForm(request.GET)
    form.is_valid()
    recipe = form.recipe()  # even if one field is wrong, the chosen songs stay
    try:
        insist_valid(form)
        if not recipe.is_empty:
            context |= _result(library, study, recipe)
    except PlanError as problem:
        context["problem"] = problem
    tracks = store.tracks_by_id(library, recipe.seeds + recipe.more + recipe.less)
    chosen = {name: getattr(recipe, name) for name in ("seeds", "more", "less")}
    context |= {
        "recipe": recipe,
        "chosen": [
            (name, s, tracks[s]) for name, ids in chosen.items() for s in ids if s in tracks
        ],
        "address": _address(request.GET, chosen),
        "most_seeds": create_forms.MOST_SEEDS,
        "examples": EXAMPLES,
    }
    if "HX-Request" in request.headers:
        return render(request, "create/answer.html", context)
    context |= {
        "playlists": store.every_playlist(library),
        "pools": create_forms.POOLS,
        "methods": create_forms.FINDING_METHODS,
        "most_songs": create_forms.MOST_SONGS,
    }
    return render(request, "create/create.html", context)


def _address(query: QueryDict, chosen: dict[str, list[int]]) -> str:
    fields = {name: query.getlist(name)[-1] for name in query if name not in ("drop", "q")}
    fields |= {name: ",".join(map(str, songs)) for name, songs in chosen.items()}
    return "?" + urlencode({name: value for name, value in fields.items() if value})


def _result(library: Library, study: Study, recipe: Recipe) -> dict[str, Any]:
    workspace, choice = study.workspace, recipes.choose(library, study, recipe)
    found, extended = choice.found, set(choice.extended)
    listed = workspace.ids([row for row in found.rows if row not in extended])
    tracks = store.tracks_by_id(library, listed)
    return {
        "found": found,
        "songs": choice.songs,
        "rows": [(song, tracks[song]) for song in listed],
        "extended": len(extended),
        "duration_ms": np.nansum(workspace.column("duration_ms")[found.rows]),
        "short": not recipe.minutes and len(listed) < recipe.size,
        "nearest": nearest(study, found.rows, but_for=recipe.playlist),
        "name": _name(library, recipe, [tracks[song] for song in listed[:1]])[:LONGEST_NAME],
        "recipe_json": recipe.model_dump_json(),
    }


def _name(library: Library, recipe: Recipe, first: list[Track]) -> str:
    if recipe.playlist:
        return f"{library.playlists.get(pk=recipe.playlist).title}, extended"
    if recipe.words:
        return recipe.words[0].upper() + recipe.words[1:]
    return f"Like {first[0].title}" if first and recipe.has_lead else "Rediscovered"


@require_safe
def search(request: HttpRequest) -> HttpResponse:
    library, query = current_library(request), request.GET.get("q", "")[:200]
    songs: list[int] = []
    if study := STUDY.get(library):
        texts, start = study.workspace.searchable, fold(query)
        found = queries.search(study.workspace, query)
        songs = sorted(found, key=lambda song: not texts[song].startswith(start))[:MATCHES]
    tracks = store.tracks_by_id(library, songs)
    context = {"matches": [(song, tracks[song]) for song in songs], "query": query.strip()}
    return render(request, "create/matches.html", context)


@require_POST
@explaining_on("create")
def make(request: HttpRequest) -> HttpResponse:
    data = checked(MakeForm, request.POST).cleaned_data
    name, recipe = " ".join(data["name"].split()), data["recipe"] or None
    return redirect(
        "plan", creating.create_plan(current_library(request), name, data["songs"], recipe).pk
    )


@studied
def discover(request: HttpRequest, library: Library, context: dict[str, Any]) -> HttpResponse:
    return render(request, "create/discover.html", context | {"found": DISCOVERIES.get(library)})


@require_POST
@explaining_on("discover")
def make_discoveries(request: HttpRequest) -> HttpResponse:
    library, wanted = current_library(request), set(request.POST.getlist("songs"))
    found = DISCOVERIES.get(library)
    tracks = [each.track for each in found.songs if each.track.key in wanted] if found else []
    songs = store.store_tracks(library, tracks, overwrite=["kind"])
    return redirect(
        "plan", creating.create_plan(library, "Discoveries", [*songs.values()], None).pk
    )


@require_POST
@explaining
def keep_fresh(request: HttpRequest, plan_id: int) -> HttpResponse:
    if not own_plan(request, plan_id).recipe:
        raise PlanError("Only a playlist that was made from songs or words can be kept fresh.")
    Plan.objects.filter(pk=plan_id).update(keep_fresh="on" in request.POST)
    return redirect("plan", plan_id)


@require_POST
@explaining
def discard(request: HttpRequest, plan_id: int) -> HttpResponse:
    creating.discard(own_plan(request, plan_id))
    messages.success(request, "The plan is discarded. Nothing in Spotify was changed.")
    return redirect("home")
