"""Stores plans: a worker's new songs and vectors, the person's edits, and undoing those."""

from collections.abc import Callable
from contextlib import suppress

from django.db import transaction

from playlister.library import store
from playlister.plans.layout import Layout, Options, PlanError
from playlister.plans.materials import Materials
from playlister.plans.memory import held
from playlister.plans.models import Plan, Version
from playlister.plans.regroup import catch_up, gather_into, regroup
from playlister.plans.settle import settle
from playlister.plans.workspace import Workspace

UNDO_DEPTH = 50


class Overtaken(PlanError):
    def __init__(self) -> None:
        super().__init__("The plan had changed meanwhile, so nothing was done. Here it is now.")


def workspace_of(plan: Plan) -> Workspace:
    def load() -> Workspace:
        row = Plan.objects.filter(pk=plan.pk, fingerprint=plan.fingerprint)
        if not (stored := row.values_list("inputs", "vectors").first()):
            raise Overtaken
        return Workspace.from_bytes(bytes(stored[0]), bytes(stored[1]))

    return held("workspace", plan.pk, plan.fingerprint, load)


def refresh(
    plan: Plan, *, provisional: bool = False, before_commit: Callable[[], None] = lambda: None
) -> None:
    """Bring the plan up to date with its library and with all that has been looked up."""
    library = plan.library
    songs = store.held_in(store.members(library, plan.source))
    materials = Materials(library, songs, without=plan.source)
    fields: dict[str, object] = {"provisional": provisional}
    workspace = None
    if materials.fingerprint != plan.fingerprint:
        workspace = materials.build()
        fields |= {"inputs": materials.data, "vectors": workspace.vectors.to_bytes()}
        fields |= {"fingerprint": materials.fingerprint, "coverage": workspace.coverage}
    while True:
        base = plan.newest_version()
        renewed = workspace and _renewed(plan, workspace, base)
        # If the person edits meanwhile, start again from their edit.
        with suppress(Overtaken), transaction.atomic():
            before_commit()
            if renewed:
                _commit(plan, base, *renewed)
            Plan.objects.filter(pk=plan.pk).update(**fields)
            return


def _renewed(plan: Plan, workspace: Workspace, base: Version | None) -> tuple[Layout, str | None]:
    """The layout for a new workspace, and the action to list if there is one to undo."""
    plan.refresh_from_db(fields=["provisional"])
    if plan.is_generated:
        return settle(workspace, base.layout if base else _one_playlist(plan, workspace)), None
    if not base or plan.provisional:
        return regroup(workspace, Layout(), Options()), None
    layout, regrouped = catch_up(workspace, base.layout, plan.coverage)
    return layout, "Regrouped, since much is new" if regrouped else None


def _one_playlist(plan: Plan, workspace: Workspace) -> Layout:
    playlist = (layout := Layout(options=Options(count=1))).add(list(workspace.row_of))
    playlist.name, playlist.renamed = plan.subject, True
    return layout


def edit(plan: Plan, version_id: int, change: Callable[[Layout, Workspace], str]) -> None:
    """Apply a change to the version that the person was looking at."""
    base, workspace = version_seen(plan, version_id), workspace_of(plan)
    action = change(base.layout, workspace)
    _commit(plan, base, settle(workspace, base.layout), action)


def note_filed(plan: Plan, key: int, songs: list[int]) -> None:
    """These songs have joined the saved playlist, so the next save must not move them again."""
    while base := plan.newest_version():
        with suppress(Overtaken):
            plan.refresh_from_db(fields=["fingerprint"])
            layout, workspace = base.layout, workspace_of(plan)
            layout.awaited |= {song: key for song in songs if song not in workspace.row_of}
            known = [song for song in songs if song in workspace.row_of]
            if known and (home := next((p for p in layout.playlists if p.key == key), None)):
                gather_into(layout, home, known)
                settle(workspace, layout)
            _commit(plan, base, layout, None)
            return


def change_options(plan: Plan, version_id: int, options: Options) -> None:
    base = version_seen(plan, version_id)
    _commit(plan, base, regroup(workspace_of(plan), base.layout, options), "Regrouped the songs")


def undo_edit(plan: Plan, version_id: int) -> None:
    base = version_seen(plan, version_id)
    if not (earlier := plan.versions.filter(pk__lt=base.pk).order_by("pk").last()):
        raise PlanError("There is nothing to undo.")
    earlier.layout.last_key = base.layout.last_key  # a key may be tied to a playlist in Spotify
    earlier.layout.awaited |= base.layout.awaited
    layout = settle(workspace_of(plan), earlier.layout)  # songs may have come and gone since
    with transaction.atomic():
        _commit(plan, base, layout, earlier.action)
        plan.versions.filter(pk__in=[base.pk, earlier.pk]).delete()


def version_seen(plan: Plan, version_id: int) -> Version:
    """The plan's newest version, provided that it is the one that the person was looking at."""
    base = plan.newest_version()
    if not base or base.pk != version_id:
        raise Overtaken
    if plan.provisional:
        raise PlanError("This plan is provisional. Wait for the full one, or stop waiting.")
    return base


@transaction.atomic
def _commit(plan: Plan, base: Version | None, layout: Layout, action: str | None) -> None:
    """Add a version. With no action it takes the place of `base`, under a new id."""
    Plan.objects.select_for_update().get(pk=plan.pk)
    if plan.newest_version() != base:
        raise Overtaken
    if base and action is None:
        action = base.action
        plan.versions.filter(pk=base.pk).delete()
    plan.versions.create(action=action or "", content=layout.model_dump_json())
    old = list(plan.versions.order_by("-pk").values_list("pk", flat=True)[UNDO_DEPTH:])
    if old:
        plan.versions.filter(pk__in=old[1:]).delete()
        plan.versions.filter(pk=old[0]).update(action="")
