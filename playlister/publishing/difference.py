"""What saving a plan would change in Spotify, worked out without asking Spotify."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from playlister.plans.layout import Layout, Proposed
from playlister.plans.models import Plan
from playlister.publishing.models import Status, Target


@dataclass
class Difference:
    key: int
    proposed: Proposed | None  # None if the playlist has left the plan
    made: Target | None  # None if it is not in Spotify
    deleted_by_person: bool = False
    awaited: Collection[int] = ()  # filed there from the inbox, and not yet known to the plan

    @cached_property
    def added(self) -> list[int]:
        saved = set(self.made.songs if self.made else ())
        return [song for song in self.proposed.songs if song not in saved] if self.proposed else []

    @cached_property
    def taken_out(self) -> list[int]:
        wanted = {*(self.proposed.songs if self.proposed else ()), *self.awaited}
        return [song for song in self.made.songs if song not in wanted] if self.made else []

    @property
    def renamed(self) -> bool:
        return bool(self.made and self.proposed and self.made.title != self.proposed.name)

    @property
    def reordered(self) -> bool:
        return bool(self.made and self.proposed and self.made.order != self.proposed.order)

    @property
    def in_brief(self) -> str:
        changes = {
            f"{len(self.added):,} in": self.added,
            f"{len(self.taken_out):,} out": self.taken_out,
            "new name": self.renamed,
            "new order": self.reordered,
        }
        return " · ".join(text for text, true in changes.items() if true)

    @property
    def kind(self) -> Literal["create", "update", "remove", "same"]:
        if not self.made:
            return "create"
        if not self.proposed:
            return "remove"
        return "update" if self.in_brief else "same"


def differences(plan: Plan, layout: Layout) -> list[Difference]:
    """One for each playlist of the plan, then one for each saved playlist that has left it."""
    made = list(plan.made.order_by("pk"))
    live = {playlist.key: playlist for playlist in made if playlist.status == Status.LIVE}
    last_status = {playlist.key: playlist.status for playlist in made}
    found = [
        Difference(
            each.key,
            each,
            live.pop(each.key, None),
            last_status.get(each.key) == Status.DELETED,
            layout.awaited,
        )
        for each in layout.shown
    ]
    return found + [Difference(key, None, each) for key, each in live.items() if not each.given_up]
