"""Shaping a plan: its controls, the edits, and undoing them."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from playlister.plans import edits, history
from playlister.plans.layout import Layout
from playlister.plans.workspace import Workspace
from playlister.web.access import own_plan, own_version
from playlister.web.errors import explaining
from playlister.web.forms import MoveForm, OptionsForm, PlaylistForm, VersionForm, checked
from playlister.web.navigation import back
from playlister.workflows.organize import start_map


def _back(request: HttpRequest, plan_id: int) -> HttpResponse:
    return back(request, reverse("plan", args=[plan_id]), request.POST.get("next", ""))


@require_safe
@explaining
def prepare(request: HttpRequest, plan_id: int) -> HttpResponse:
    """The plan page asks for this unseen, so that the first edit is as quick as the later ones."""
    plan, version = own_version(request, plan_id)
    history.workspace_of(plan).warm_up(version.layout)
    return HttpResponse(status=204)


@require_POST
@explaining
def set_options(request: HttpRequest, plan_id: int) -> HttpResponse:
    plan, form = own_plan(request, plan_id), checked(OptionsForm, request.POST)
    history.change_options(plan, form.cleaned_data["version"], form.options())
    start_map(plan)
    return redirect(reverse("plan", args=[plan_id], query={"adjust": 1}))


@require_POST
@explaining
def edit_playlist(request: HttpRequest, plan_id: int, key: int) -> HttpResponse:
    plan, data = own_plan(request, plan_id), checked(PlaylistForm, request.POST).cleaned_data

    def change(layout: Layout, workspace: Workspace) -> str:
        match action := data["action"]:
            case "rename":
                return edits.rename(layout, key, data["name"])
            case "merge":
                return edits.merge(layout, key, data["into"] or key)
            case "split":
                return edits.split(layout, workspace, key)
            case "drop" | "restore":
                return edits.set_dropped(layout, key, action == "drop")
            case "lock" | "unlock":
                return edits.set_locked(layout, key, action == "lock")
            case "release":
                return edits.release(layout, key)
            case _:
                return edits.set_order(layout, key, data["order"] or "flow")

    history.edit(plan, data["version"], change)
    return _back(request, plan_id)


@require_POST
@explaining
def move(request: HttpRequest, plan_id: int) -> HttpResponse:
    plan, data = own_plan(request, plan_id), checked(MoveForm, request.POST).cleaned_data
    history.edit(
        plan,
        data["version"],
        lambda layout, workspace: edits.move(layout, workspace, data["songs"], data["to"]),
    )
    return _back(request, plan_id)


@require_POST
@explaining
def undo(request: HttpRequest, plan_id: int) -> HttpResponse:
    plan = own_plan(request, plan_id)
    history.undo_edit(plan, checked(VersionForm, request.POST).cleaned_data["version"])
    start_map(plan)
    return _back(request, plan_id)
