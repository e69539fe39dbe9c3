"""Learns the person's playlists from their songs and decisions, and ranks the inbox."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime, timedelta
from functools import cached_property
from math import nan
from typing import NamedTuple

import numpy as np
from django.db.models import F
from django.utils import timezone

from analysis.filing import Filing, kind_of, stray_groups
from analysis.naming import name_playlists
from playlister.library import lyrics, store
from playlister.library.models import FILED, Library, Membership, Origin, Playlist, Verdict
from playlister.plans.layout import PlanError
from playlister.plans.learning import Advice, advise, learn_by
from playlister.plans.ranking import RANKING, Learned, Ranking, Waiting, fileable
from playlister.plans.workspace import Workspace
from playlister.sources.spotify import MOST_ENTRIES

LISTED = 30  # songs out of place, and likes that would fit
UNDO_WITHIN = timedelta(minutes=10)
UNDO_DEPTH = 50


class Made(NamedTuple):
    """What only the journal knows about the playlists that Playlister made."""

    since: datetime | None  # later likes need a home among them
    generated: set[str]  # the Spotify ids of those from the Create page


def rank(library: Library, workspace: Workspace, method: str, journal: Made) -> Ranking:
    lesson = _Lesson(library, workspace, method, journal.generated)
    ranking, likes = lesson.ranking, lesson.likes
    ticked = [playlist for playlist in lesson.playlists if playlist.pk in ranking.taking_part]
    own, made = ([p for p in ticked if (p.origin == Origin.MADE) == side] for side in (False, True))

    dismissed = lesson.rows_judged([None], Verdict.DISMISSED)
    # Whoever has filed a song by hand, or taken it out of a made playlist, has had their say.
    settled = dismissed | lesson.rows_judged([p.pk for p in made], Verdict.ACCEPTED)
    for_own = lesson.learn(own, [row for row in likes if row not in settled])
    # A song that fits nowhere else is at home in a playlist from the Create page.
    created = (lesson.holds(p.pk) for p in lesson.playlists if p.external_id in journal.generated)
    housed = set().union(*created)
    for_own = {row: a for row, a in for_own.items() if a.action != "leave" or row not in housed}
    settled |= lesson.rows_judged([p.pk for p in lesson.playlists], Verdict.ACCEPTED)
    settled |= lesson.rows_judged([p.pk for p in made], Verdict.REJECTED)
    new = [row for row, (_, at) in likes.items() if journal.since and at and at > journal.since]
    for_made = lesson.learn(made, [row for row in new if row not in settled])

    ranking.waiting = [
        Waiting(song, at.timestamp() if at else None, for_own.get(row), for_made.get(row))
        for row, (song, at) in likes.items()
        if row in for_own or row in for_made
    ]
    homeless = {row for row, advice in (for_made | for_own).items() if advice.action == "leave"}
    ranking.strays = _strays(workspace, homeless | (dismissed & likes.keys()), lesson.playlists)
    ranking.recent = _recent(
        library, {song for song, _ in likes.values()} - {each.song for each in ranking.waiting}
    )
    return ranking


def _recent(library: Library, other_likes: set[int]) -> list[Waiting]:
    if not (before := RANKING.get(library)):
        return []
    lately = library.decisions.filter(
        at__gt=timezone.now() - UNDO_WITHIN,
        verdict__in=[Verdict.ACCEPTED, Verdict.DISMISSED, Verdict.UNDONE],
    )
    songs = set(lately.order_by("-at").values_list("song", flat=True)[:UNDO_DEPTH]) & other_likes
    return [each for each in before.recent + before.waiting if each.song in songs]


class _Lesson:
    """What the library says at one moment, by rows of the workspace."""

    def __init__(
        self, library: Library, workspace: Workspace, method: str, generated: set[str]
    ) -> None:
        self.ranking = Ranking(read_at=timezone.now())
        self.playlists = fileable(library)
        self._library, self._workspace, self._method = library, workspace, method
        self._lyrics = lyrics.stored_readings(library, workspace.recording_of) if method else {}
        self._judged: dict[tuple[int | None, str], list[int]] = defaultdict(list)
        for playlist, verdict, song in library.decisions.values_list("playlist", "verdict", "song"):
            self._judged[playlist, verdict].append(song)
        self._entries: dict[int, list[tuple[int, datetime | None]]] = defaultdict(list)
        rows = Membership.objects.filter(playlist__in=self.playlists, staged_by=None)
        for playlist, song, at in rows.order_by("pk").values_list("playlist", "song", "added_at"):
            self._entries[playlist].append((song, at))
        for each in self.playlists:
            self._size_up(each, each.external_id in generated)

    def _size_up(self, playlist: Playlist, generated: bool) -> None:
        entries, row_of = self._entries[playlist.pk], self._workspace.recording_of
        added = {row_of[s]: at.timestamp() if at else nan for s, at in entries if s in row_of}
        kind = "generated" if generated else ""
        if playlist.origin != Origin.MADE:
            kind = kind_of(playlist.name, self._workspace.songs, list(added), list(added.values()))
        self.ranking.playlists[playlist.pk] = Learned(size=len(entries), kind=kind)
        if not kind if playlist.ticked is None else playlist.ticked:
            self.ranking.taking_part.append(playlist.pk)
        if len(entries) >= MOST_ENTRIES:
            self.ranking.full.append(playlist.pk)

    @cached_property
    def likes(self) -> dict[int, tuple[int, datetime | None]]:
        """By row, newest first: the id of the copy that is liked, and since when."""
        rows = store.members(self._library, None).filter(staged_by=None)
        newest_first = rows.order_by(F("added_at").desc(nulls_last=True), "song")
        likes: dict[int, tuple[int, datetime | None]] = {}
        for song, at in newest_first.values_list("song", "added_at"):
            if (row := self._workspace.recording_of.get(song)) is not None:
                likes.setdefault(row, (song, at))
        return likes

    def rows_judged(self, playlists: Iterable[int | None], *verdicts: Verdict) -> set[int]:
        songs = (
            s for each in playlists for verdict in verdicts for s in self._judged[each, verdict]
        )
        return set(self._workspace.recordings(songs))

    def holds(self, playlist: int) -> set[int]:
        read = self._workspace.recordings(song for song, _ in self._entries[playlist])
        return {*read, *self.rows_judged([playlist], *FILED)}

    def learn(self, playlists: list[Playlist], candidates: list[int]) -> dict[int, Advice]:
        """Advice for each of the candidates that none of these playlists holds."""
        held = {playlist.pk: self.holds(playlist.pk) for playlist in playlists}
        if not (ids := [pk for pk in held if pk not in self.ranking.full]):
            return {}
        taught = [sorted(held[pk] - self.rows_judged([pk], Verdict.GUESSED)) for pk in ids]
        rejected = [
            (row, index)
            for index, pk in enumerate(ids)
            for row in sorted(self.rows_judged([pk], Verdict.REJECTED) - held[pk])
        ]
        filing = self._filing(taught, rejected)
        likes, songs_at = np.array(list(self.likes), int), self._workspace.ids
        for index, pk in enumerate(ids):
            learned = self.ranking.playlists[pk]
            learned.songs = songs_at(taught[index])
            learned.predictability = None if self._method else filing.predictability[index]
            learned.out_of_place = songs_at(filing.out_of_place(index)[:LISTED])
            fits = filing.would_fit(index, np.setdiff1d(likes, list(held[pk])))[:LISTED]
            chances = filing.chances[fits, index].tolist()
            learned.would_fit = list(zip(songs_at(fits), chances, strict=True))
        housed = set().union(*held.values())
        asked = [row for row in candidates if row not in housed]
        return dict(zip(asked, advise(filing, asked, ids), strict=True))

    def _filing(self, taught: list[list[int]], rejected: list[tuple[int, int]]) -> Filing:
        try:
            read = lyrics.unpacked(self._lyrics)
            return learn_by(self._method, self._workspace, taught, read, rejected)
        except PlanError as problem:
            self.ranking.problem = str(problem)
            return learn_by("", self._workspace, taught, {}, rejected)


def _strays(
    workspace: Workspace, rows: set[int], playlists: list[Playlist]
) -> list[tuple[str, list[int]]]:
    if not (groups := stray_groups(workspace.points(""), sorted(rows))):
        return []
    labels = np.full(len(workspace.songs), -1)
    for label, group in enumerate(groups):
        labels[group] = label
    taken = [playlist.name for playlist in playlists]
    titles = name_playlists(workspace.profiler, labels, taken)
    return [(t.name, workspace.ids(group)) for t, group in zip(titles, groups, strict=True)]
