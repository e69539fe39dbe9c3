"""The inbox as it stands: the last ranking, less what has been decided since."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from analysis.filing import reason
from playlister.library.models import FILED, Library, Origin, Playlist, Verdict
from playlister.plans.learning import Advice
from playlister.plans.ranking import Ranking, Waiting, fileable
from playlister.plans.workspace import Workspace


class Suggestion(NamedTuple):
    playlist: Playlist
    confidence: float
    reason: str
    size: int  # tells namesakes apart


@dataclass(frozen=True)
class Card:
    song: int
    homes: list[Suggestion]
    action: str
    also: Playlist | None  # the made playlist that it joins besides


class Inbox:
    def __init__(self, library: Library, ranking: Ranking) -> None:
        self.library, self.ranking = library, ranking
        self.fileable = {playlist.pk: playlist for playlist in fileable(library)}
        self._decisions = list(
            library.decisions.order_by("at").values_list("song", "playlist", "verdict", "at")
        )

    @cached_property
    def playlists(self) -> dict[int, Playlist]:
        """Those that songs can be filed into."""
        open_ = set(self.ranking.taking_part) - set(self.ranking.full)
        return {pk: p for pk, p in self.fileable.items() if pk in open_ and p.ticked is not False}

    def songs_judged(self, *verdicts: Verdict) -> list[int]:
        return [song for song, _, verdict, _ in self._decisions if verdict in verdicts]

    @cached_property
    def waiting(self) -> list[Waiting]:
        """The newest like first, and skipped songs last."""
        decided = set(self.songs_judged(Verdict.ACCEPTED, Verdict.DISMISSED))
        back = [each for each in self.ranking.recent if each.song not in decided]
        by_song = {each.song: each for each in back + self.ranking.waiting}
        for song, playlist, verdict, at in self._decisions:
            if at < self.ranking.read_at or not (each := by_song.get(song)):
                continue
            if verdict == Verdict.GUESSED and playlist in self.fileable:
                made = self.fileable[playlist].origin == Origin.MADE
                each = by_song[song] = each._replace(made=None) if made else each._replace(own=None)
            if verdict in (Verdict.ACCEPTED, Verdict.DISMISSED) or not (each.own or each.made):
                del by_song[song]
        skipped = self.songs_judged(Verdict.SKIPPED)
        last = [by_song.pop(song) for song in skipped if song in by_song]
        return [*by_song.values(), *last]

    def find(self, song: int | None) -> Waiting | None:
        return next((each for each in self.waiting if each.song == song), None)

    def also(self, waiting: Waiting) -> Playlist | None:
        """The made playlist that a new like joins when it is filed among the person's own."""
        return self.best(waiting.song, waiting.made, "file", "ask") if waiting.own else None

    def best(self, song: int, advice: Advice | None, *actions: str) -> Playlist | None:
        """The first home, if the advice is one of these actions and still stands."""
        if not (advice and advice.homes and advice.action in actions):
            return None
        home = advice.homes[0].playlist
        return None if (song, home) in self._refused else self.playlists.get(home)

    @cached_property
    def _refused(self) -> set[tuple[int, int | None]]:
        return {(s, p) for s, p, verdict, _ in self._decisions if verdict == Verdict.REJECTED}

    @cached_property
    def confident(self) -> list[Waiting]:
        """The songs that need not be asked about, less any that the person has had a say in."""
        spoken = set(self.songs_judged(*set(Verdict) - set(FILED)))
        return [each for each in self.waiting if each.song not in spoken and self.sure_home(each)]

    def sure_home(self, each: Waiting) -> Playlist | None:
        return self.best(each.song, each.own, "file") or self.best(each.song, each.made, "file")

    def _size(self, playlist: int) -> int:
        return self.ranking.playlists[playlist].size

    @property
    def choices(self) -> list[tuple[Playlist, int]]:
        return [(playlist, self._size(pk)) for pk, playlist in self.playlists.items()]

    def card(self, waiting: Waiting, workspace: Workspace) -> Card:
        advice, row = waiting.own or waiting.made, workspace.recording_of.get(waiting.song)
        assert advice

        def why(playlist: int) -> str:
            members = workspace.recordings(self.ranking.playlists[playlist].songs)
            return "" if row is None else reason(workspace.songs, workspace.vectors, row, members)

        homes = [
            Suggestion(self.playlists[home], confidence, why(home), self._size(home))
            for home, confidence in advice.homes
            if home in self.playlists and (waiting.song, home) not in self._refused
        ]
        return Card(waiting.song, homes, advice.action, self.also(waiting))
