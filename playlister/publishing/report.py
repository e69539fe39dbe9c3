"""What a save has done so far, for its page."""

from collections import defaultdict
from dataclasses import dataclass

from playlister.publishing.adding import BATCH
from playlister.publishing.models import Action, Change, Outcome, Save, Status, Target

CALLS = {Action.COVER: 2, Action.RENAME: 2, Action.REMOVE: 5}  # about; other actions take one
SONGS_A_CALL = {Action.ADD: BATCH, Action.TAKE_OUT: 50, Action.REORDER: 0.5}


def calls_for(change: Change) -> int:
    if songs_a_call := SONGS_A_CALL.get(Action(change.action)):
        return 1 + int(len(change.songs) / songs_a_call)
    return CALLS.get(Action(change.action), 1)


@dataclass
class Line:
    playlist: Target
    changes: list[Change]

    def _done(self, action: Action) -> bool:
        return any(c.action == action and c.outcome == Outcome.DONE for c in self.changes)

    def _songs(self, action: Action) -> int:
        return sum(len(c.written) for c in self.changes if c.action == action)

    @property
    def finished(self) -> bool:
        return all(c.outcome != Outcome.OPEN or c.action == Action.COVER for c in self.changes)

    @property
    def happened(self) -> list[str]:
        added, taken_out = self._songs(Action.ADD), self._songs(Action.TAKE_OUT)
        texts = {
            "Created": self._done(Action.CREATE),
            "Removed": self._done(Action.REMOVE),
            "Brought back": self._done(Action.RESTORE),
            "Renamed": self._done(Action.RENAME),
            f"{added:,} song{'s' * (added != 1)} added": added,
            f"{taken_out:,} taken out": taken_out,
            "Reordered": self._done(Action.REORDER),
        }
        return [text for text, true in texts.items() if true]

    @property
    def notes(self) -> list[str]:
        return [change.note for change in self.changes if change.note]


@dataclass
class Report:
    lines: list[Line]
    changes: list[Change]

    @classmethod
    def of(cls, save: Save) -> "Report":
        changes = list(save.changes.select_related("playlist").order_by("pk"))
        by_playlist = defaultdict(list)
        for change in changes:
            by_playlist[change.playlist].append(change)
        return cls([Line(*each) for each in by_playlist.items()], changes)

    @property
    def calls(self) -> int:
        return sum(map(calls_for, self.changes))

    @property
    def calls_left(self) -> int:
        return sum(calls_for(c) for c in self.changes if c.outcome == Outcome.OPEN)

    @property
    def calls_done(self) -> int:
        return self.calls - self.calls_left

    @property
    def left_alone(self) -> bool:
        return any(line.notes and line.playlist.status == Status.LIVE for line in self.lines)

    @property
    def only_covers_left(self) -> bool:
        return all(line.finished for line in self.lines)

    @property
    def changed_something(self) -> bool:
        return any(line.happened for line in self.lines)

    @property
    def refused(self) -> bool:
        return any(change.outcome == Outcome.REFUSED for change in self.changes)

    @property
    def missed(self) -> list[int]:
        return [song for change in self.changes for song in change.missed]
