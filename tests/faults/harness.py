"""Sets a person up, tells a story, and gives the first promise that was broken."""

import logging
import tempfile
from collections import Counter
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import NamedTuple

from django.core.management import call_command

from playlister.library.demo import PLAYLISTS, demo_collection
from playlister.sources.records import Collection, Listing
from tests.faults import stories
from tests.faults.account import Account, Violation
from tests.faults.chaos import Chaos
from tests.faults.machine import in_process
from tests.faults.meddling import Meddler
from tests.faults.visit import Visit
from tests.standin import World, serve
from tests.support.collector import home_of
from tests.support.libraries import with_ids, write_library

STORIES = (stories.saving, stories.filing)
SONGS = 96
LIKED_LATER, SPARE = 4, 7


class Result(NamedTuple):
    name: str
    fired: Counter
    violation: str = ""


@cache
def _collection(size):
    likes = [e for e in with_ids(demo_collection(size)).likes if e.track.genres]
    homes = {name: [e for e in likes if home_of(e.track) == name] for name in PLAYLISTS}
    lists = [Listing(n, [e for i, e in enumerate(each) if i % 8]) for n, each in homes.items()]
    return Collection(likes, lists)


def arrive(world, machine, name, size=SONGS):
    """A new person, signed in. Some songs in none of their playlists are not liked yet."""
    with tempfile.TemporaryDirectory() as folder:
        world.load_user(name, write_library(Path(folder, "library.csv"), _collection(size)))
    account = Account(world, name)
    filed = {uri for uris in account.contents().values() for uri in uris}
    unfiled = [entry.uri for entry in account.likes if entry.uri not in filed]
    account.unlike(*(unliked := unfiled[: LIKED_LATER + SPARE]))
    visit = visit_of(machine, account, unliked)
    machine.person.sign_in(name)
    return visit


def visit_of(machine, account, unliked):
    machine.chaos.machine = machine
    machine.chaos.meddler = Meddler(account, machine.luck, unliked[LIKED_LATER:], machine.wait)
    return Visit(machine, account, machine.chaos.meddler, unliked[:LIKED_LATER])


def tell(name, story, visit):
    try:
        story(visit)
    except Violation as violation:
        return Result(name, +visit.chaos.fired, f"{visit.step}: {violation}")
    return Result(name, +visit.chaos.fired)


@contextmanager
def new_machine(luck, kinds):
    world = World()
    world.traffic = Chaos(world, luck, kinds)
    logging.disable(logging.WARNING)  # each fault is logged, and a full disk refuses that too
    try:
        with serve(world) as world.url, in_process(world, world.traffic) as machine:
            yield machine
    finally:
        logging.disable(logging.NOTSET)


@contextmanager
def fresh_visit(luck, kinds=(), size=SONGS):
    """Empties the database first."""
    call_command("flush", interactive=False, verbosity=0)
    with new_machine(luck, kinds) as machine:
        yield arrive(machine.world, machine, "dana", size)
