"""Runs the lookups. A lane's calls go one after another; lanes run side by side."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil

from django.conf import settings

from playlister.jobs.pacing import current_block, interval
from playlister.jobs.steps import Progress, Steps, Wait
from playlister.library import clients
from playlister.library.facts import facts_about, recall, remember, unasked
from playlister.library.lookups import LOOKUPS, Facts, Lookup
from playlister.sources.errors import Refused, SourceError, Throttled
from playlister.sources.http import Service
from playlister.sources.records import Track

MOST_FAILURES = 4  # in a row; then the plan does without this lookup
LONGEST_WAIT = 60  # a service that asks for more counts as down

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Lane:
    label: str
    lookups: tuple[str, ...]
    after: str = ""  # the lane whose answers it needs

    @property
    def service(self) -> str:
        return LOOKUPS[self.lookups[0]].service

    @property
    def needs(self) -> tuple[str, ...]:
        """Its lookups, and those that they build on."""
        return (LANES[self.after].needs if self.after else ()) + self.lookups


LANES = {
    "identifiers": Lane("Song identifiers", ("identifiers",)),
    "audio": Lane("Audio features", ("audio", "audio_by_isrc"), after="identifiers"),
    "artists": Lane(
        "Artists’ genres", ("artist", "artist_named", "artist_genres"), after="identifiers"
    ),
    "songs": Lane("Songs’ genres", ("recording", "recording_genres"), after="artists"),
    "lastfm": Lane("Last.fm tags", ("lastfm",), after="artists"),
}


def lane_names(*, with_files: bool) -> list[str]:
    """Spotify's own songs come with their identifiers."""
    unwanted = {"identifiers": not with_files, "lastfm": not settings.LASTFM_API_KEY}
    return [name for name in LANES if not unwanted.get(name)]


def services_given_up(failures: dict[str, int]) -> set[str]:
    """For a lane that has ended: its last call to each of these failed."""
    return {LOOKUPS[name].service for name in failures}


def run_lane(
    lane: Lane, tracks: Sequence[Track], failures: dict[str, int], *, more_coming: bool = False
) -> Steps:
    """Yields what is left to do before each call. `failures` must outlast a Wait.

    While more songs are coming, it ends when no batch is full.
    """
    facts = facts_about(tracks, lane.needs)
    services = {name: clients.service(LOOKUPS[name].service) for name in lane.lookups}
    while True:
        lookups = [LOOKUPS[name] for name in lane.lookups if failures.get(name, 0) < MOST_FAILURES]
        pending = {lookup: unasked(lookup, tracks, facts) for lookup in lookups}
        yield _progress(pending, facts)
        # Full batches first, and of those the last lookup's, whose answers are the useful ones.
        full = [lookup for lookup in reversed(lookups) if len(pending[lookup]) >= lookup.batch]
        partial = [] if more_coming else [lookup for lookup in lookups if pending[lookup]]
        if not (due := full or partial):
            return
        lookup = due[0]
        keys = pending[lookup][: lookup.batch]
        recall(lookup, keys, facts)  # someone else's job may have asked meanwhile
        if not any(key in facts[lookup.name] for key in keys):
            _ask(lookup, services[lookup.name], keys, facts, failures)


def _ask(
    lookup: Lookup, service: Service, keys: list[str], facts: Facts, failures: dict[str, int]
) -> None:
    if (blocked := current_block(lookup.service)) and blocked.seconds <= LONGEST_WAIT:
        raise Wait(blocked.seconds)  # no call was made, so it is no failure
    try:
        answers = lookup.fetch(service, keys)
    except SourceError as error:
        count = failures.get(lookup.name, 0) + 1
        if isinstance(error, Refused) and error.status == 400 and count < MOST_FAILURES:
            # One odd name must not cost the whole lookup. It is no miss, so it is not cached.
            failures[lookup.name] = count
            facts[lookup.name] |= dict.fromkeys(keys)
            return
        wait = error.seconds if isinstance(error, Throttled) else 2**count
        if isinstance(error, Refused) or wait > LONGEST_WAIT or count >= MOST_FAILURES:
            log.warning("Doing without %s from %s: %s", lookup.name, lookup.service, error)
            failures[lookup.name] = MOST_FAILURES
            return
        failures[lookup.name] = count
        raise Wait(wait) from error
    failures.pop(lookup.name, None)
    remember(lookup, keys, answers, facts)


def _progress(pending: dict[Lookup, list[str]], facts: Facts) -> Progress:
    """Counted in calls."""
    done = sum(ceil(len(facts[lookup.name]) / lookup.batch) for lookup in pending)
    left = {
        lookup: ceil(len(keys) / lookup.batch) * (1 + lookup.follow_ups)
        for lookup, keys in pending.items()
    }
    seconds = sum(calls * interval(lookup.service) for lookup, calls in left.items())
    return Progress(done, done + ceil(sum(left.values())), seconds)
