"""Turns the person's approval into journal entries. Nothing here calls Spotify."""

from collections.abc import Collection, Iterable

from django.db import transaction
from django.db.models import QuerySet

from accounts.models import User
from playlister.library.decisions import take_back
from playlister.library.models import Verdict
from playlister.library.store import newest_like
from playlister.plans.history import version_seen
from playlister.plans.layout import PlanError
from playlister.plans.models import Plan
from playlister.publishing.difference import Difference, differences
from playlister.publishing.models import Action, Change, Outcome, Purpose, Save, Status, Target

# Removals and new names come first, to free the names that new playlists want. Covers come last,
# since they have a stricter rate limit of their own.
STAGE = {Action.REMOVE: 0, Action.RENAME: 1, Action.COVER: 3}
OTHER_STAGES = 2
INVERSE = {
    Action.CREATE: Action.REMOVE,
    Action.REMOVE: Action.RESTORE,
    Action.ADD: Action.TAKE_OUT,
    Action.TAKE_OUT: Action.ADD,
}


class Busy(Exception):
    """An earlier save is unfinished. This is also what a double click meets."""

    def __init__(self, save: Save) -> None:
        self.save = save


def open_changes(user_id: int) -> QuerySet[Change]:
    return Change.objects.filter(approval__user=user_id, outcome=Outcome.OPEN).order_by("pk")


def take_turn(user: User, *, even_if_busy: bool = False) -> None:
    User.objects.select_for_update().get(pk=user.pk)
    if not even_if_busy and (change := open_changes(user.pk).last()):
        raise Busy(change.approval)


def enter(save: Save, changes: Iterable[Change]) -> Save:
    ordered = sorted(changes, key=lambda change: STAGE.get(Action(change.action), OTHER_STAGES))
    for change in ordered:
        change.approval = save
    Change.objects.bulk_create(ordered)
    return save


@transaction.atomic
def approve_plan(
    plan: Plan, version_id: int, keys: Collection[int], prefix: str, purpose: Purpose = Purpose.PLAN
) -> Save | None:
    """Journal the ticked playlists of the version that the person saw. None if nothing differs."""
    user = plan.library.user
    take_turn(user, even_if_busy=purpose == Purpose.REFRESH)
    if plan.library.is_demo:
        raise PlanError("The demo’s songs are invented, so it cannot be saved to Spotify.")
    if not user.uses_spotify:
        raise PlanError("Sign in with Spotify to save playlists there.")
    version = version_seen(plan, version_id)
    ticked = [each for each in differences(plan, version.layout) if each.key in keys]
    if not (changes := [change for each in ticked for change in _changes(plan, each, prefix)]):
        return None
    save = Save.objects.create(
        user=user,
        plan=plan,
        prefix=prefix,
        purpose=purpose,
        likes_until=None if plan.source else newest_like(plan.library, version.layout.songs),
    )
    return enter(save, changes)


def _changes(plan: Plan, difference: Difference, prefix: str) -> list[Change]:
    proposed, made = difference.proposed, difference.made
    if not proposed:
        return [Change(playlist=made, action=Action.REMOVE)] if made else []
    changes = []
    if not made or difference.renamed:
        naming = Action.RENAME if made else Action.CREATE
        made = made or Target.objects.create(
            user=plan.library.user,
            plan=plan,
            key=proposed.key,
            colour=proposed.colour,
            title=proposed.name,
            order=proposed.order,
        )
        name = " ".join(f"{prefix} {proposed.name}".split())
        changes += [
            Change(
                action=naming,
                songs=difference.added,
                details={"title": proposed.name, "name": name},
            ),
            Change(action=Action.DESCRIBE, details={"description": proposed.description}),
            Change(action=Action.COVER),
        ]
    if difference.taken_out:
        changes.append(Change(action=Action.TAKE_OUT, songs=difference.taken_out))
    if difference.added:
        changes.append(Change(action=Action.ADD, songs=difference.added))
    if difference.reordered:
        details = {"order": proposed.order}
        changes.append(Change(action=Action.REORDER, songs=proposed.songs, details=details))
    for change in changes:
        change.playlist = made
    return changes


@transaction.atomic
def approve_removal(user: User, playlist: Target, *, even_if_edited: bool) -> Save | None:
    take_turn(user)
    playlist.refresh_from_db()
    if playlist.status != Status.LIVE:
        return None
    change = Change(playlist=playlist, action=Action.REMOVE, details={"force": even_if_edited})
    return enter(Save.objects.create(user=user, purpose=Purpose.REMOVAL), [change])


@transaction.atomic
def approve_undo(user: User, save: Save) -> Save:
    """Each new change learns what to reverse only when its turn comes, so this works mid-save."""
    take_turn(user, even_if_busy=True)
    fields = {"user": user, "plan": save.plan, "purpose": Purpose.UNDO}
    undo, new = Save.objects.get_or_create(undoes=save, defaults=fields)
    if not new:
        return undo
    changes = list(save.changes.order_by("-pk"))
    if save.is_filing:
        for change in changes:
            songs = set(change.songs) - change.refiled()
            take_back(change.playlist.mirror, list(songs), Verdict.UNDONE)
    created = {change.playlist_id for change in changes if change.action == Action.CREATE}
    return enter(
        undo,
        (
            Change(
                playlist_id=change.playlist_id,
                reverses=change,
                action=INVERSE.get(Action(change.action), change.action),
            )
            for change in changes
            if change.action == Action.CREATE or change.playlist_id not in created
        ),
    )
