"""Turns chosen songs into an ordinary plan, and chooses them anew to keep it fresh."""

import logging
from collections.abc import Sequence
from functools import partial

from django.db import transaction

from playlister.jobs import queue
from playlister.jobs.models import Job
from playlister.jobs.steps import save_checkpoint
from playlister.library import limits, store
from playlister.library.models import Library, Membership, Origin, Playlist
from playlister.plans import history, recipes
from playlister.plans.layout import Layout, PlanError
from playlister.plans.models import Plan
from playlister.plans.recipes import Recipe
from playlister.plans.study import STUDY
from playlister.publishing.approve import approve_plan, open_changes
from playlister.publishing.difference import differences
from playlister.publishing.models import Purpose, Status
from playlister.workflows.organize import start_organizing

log = logging.getLogger(__name__)


@transaction.atomic
def create_plan(library: Library, name: str, songs: Sequence[int], recipe: Recipe | None) -> Plan:
    if library.plans.count() >= limits.MOST_PLANS:
        raise PlanError(
            f"You have {limits.MOST_PLANS} plans, which is the limit. Discard one first."
        )
    if queue.active_jobs().filter(user=library.user_id, parent=None).count() >= limits.MOST_JOBS:
        raise PlanError(f"You have {limits.MOST_JOBS} jobs under way. Let some finish first.")
    known = set(store.among(library.songs.all(), "pk", songs).values_list("pk", flat=True))
    if not (songs := [song for song in dict.fromkeys(songs) if song in known]):
        raise PlanError("There are no songs to make a playlist of.")
    source = library.playlists.create(origin=Origin.GENERATED, name=name)
    _fill(source, songs)
    library.plans.create(source=source, recipe=recipe and recipe.model_dump())
    return start_organizing(library, source)


@transaction.atomic
def _fill(source: Playlist, songs: Sequence[int]) -> None:
    likes = store.members(source.library, None).exclude(added_at=None)
    liked_at = dict(store.among(likes, "song", songs).values_list("song", "added_at"))
    source.memberships.all().delete()
    Membership.objects.bulk_create(
        Membership(playlist=source, song_id=song, added_at=liked_at.get(song)) for song in songs
    )


def discard(plan: Plan) -> None:
    """What was saved to Spotify stays there, and in the list of made playlists."""
    if not (plan.source and plan.is_generated):
        raise PlanError("Only a plan from the Create page can be discarded.")
    plan.source.delete()


def why_not_fresh(plan: Plan, layout: Layout) -> str:
    """It needs Spotify to have the plan as it stands: unsaved edits are not approved."""
    base = (plan.recipe or {}).get("playlist")
    if base and not plan.library.playlists.filter(pk=base).exists():
        return "The playlist that it extends is no longer in your library."
    if not plan.made.filter(status=Status.LIVE).exists():
        return "It is not in Spotify. Save it first."
    if any(each.kind != "same" for each in differences(plan, layout)):
        return "It differs from what Spotify has, after an edit or an undo. Save it to go on."
    return ""


def keep_fresh(plan: Plan, job: Job) -> None:
    library, version = plan.library, plan.newest_version()
    if not (plan.source and version and (study := STUDY.get(library))):
        return
    layout, unfinished = version.layout, open_changes(library.user_id).filter(approval__plan=plan)
    if why_not_fresh(plan, layout) or unfinished.exists():
        return
    recipe = Recipe.model_validate(plan.recipe)
    recipe.less += layout.left_out
    kept = [
        song for each in layout.playlists for song in (each.songs if each.locked else each.pinned)
    ]
    try:
        found = recipes.choose(library, study, recipe).songs
        if not found:
            return
        with transaction.atomic():
            Plan.objects.select_for_update().get(pk=plan.pk)
            base = history.version_seen(plan, version.pk)
            _fill(plan.source, list(dict.fromkeys(found + kept + layout.left_out)))
            history.refresh(plan, before_commit=partial(save_checkpoint, job))
            fresh = plan.newest_version() or base
            keys = [each.key for each in differences(plan, fresh.layout) if each.kind == "update"]
            approve_plan(plan, fresh.pk, keys, "", Purpose.REFRESH)
    except PlanError as problem:
        log.warning("Plan %s was left as it was: %s", plan.pk, problem)
