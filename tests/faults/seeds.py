"""What each seed stands for. Most runs begin from a copy of a state reached without faults."""

import sqlite3
from copy import deepcopy
from functools import cache
from random import Random

from django.db import connection

from playlister.library.models import Fact
from tests.faults import stories
from tests.faults.account import require
from tests.faults.chaos import KINDS
from tests.faults.harness import STORIES, fresh_visit, new_machine, tell, visit_of

# Each with what comes before it. Their number and that of KINDS have no common factor.
CHAPTERS = (
    (None, stories.organize),
    (stories.organize, stories.save_and_undo),
    (stories.save_and_like_more, stories.update_and_undo),
    (stories.sync, stories.sync_again),
    (stories.sync, stories.file_and_take_back),
    (stories.sync, stories.autopilot_and_undo),
)
WHOLE_STORY_EVERY = 25
REMEMBERED = ("users", "playlists", "grants", "access_tokens")


class Beginning:
    """Everything as a story has left it, on SQLite."""

    def __init__(self, story):
        with fresh_visit(Random(0)) as self.visit:
            if story:
                story(self.visit)
            self.answers = dict(Fact.objects.values_list("key", "value"))
        connection.connection.backup(database := sqlite3.connect(":memory:"))
        self.database = database

    def resume(self, machine):
        old, world = self.visit, machine.world
        connection.ensure_connection()
        self.database.backup(connection.connection)
        copies = {id(old.account.world): world}
        world.catalogue = old.account.world.catalogue
        for name in REMEMBERED:
            setattr(world, name, deepcopy(getattr(old.account.world, name), copies))
        machine.clock.seconds = old.machine.clock.seconds
        machine.person.name = old.person.name
        machine.person.client.cookies = deepcopy(old.person.client.cookies)
        unliked = [*old.unliked, *old.meddler.fickle, *old.meddler.spare]
        visit = visit_of(machine, deepcopy(old.account, copies), unliked)
        visit.saved = deepcopy(old.saved)
        return visit


beginning = cache(Beginning)


def run(seed):
    """Seeds take the chapters and the kinds of fault in turn, and add more kinds by chance."""
    luck, (before, story) = Random(seed), CHAPTERS[seed % len(CHAPTERS)]
    if seed % WHOLE_STORY_EVERY == WHOLE_STORY_EVERY - 1:
        before, story = None, STORIES[seed % len(STORIES)]
    kinds = [KINDS[seed % len(KINDS)], *luck.sample(KINDS, 2), *["edit"] * (luck.random() < 0.3)]
    start, answers = beginning(before), beginning(stories.sync).answers

    def story_and_lookups(visit):
        story(visit)
        wrong = [f.key for f in Fact.objects.all() if answers.get(f.key, f.value) != f.value]
        require(not wrong, "a failed lookup was kept as an answer")

    while True:
        with new_machine(luck, kinds) as machine:
            result = tell(
                f"seed {seed} ({story.__name__})", story_and_lookups, start.resume(machine)
            )
        if result.fired or result.violation:  # a run that no fault struck does not count
            return result
        kinds.append(luck.choice(KINDS))
