"""Learns playlists on a workspace, by the method that the person chose."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from analysis.filing import Filing, learn
from analysis.filing.result import HOMES as HOMES
from analysis.lyrics import Lyrics
from analysis.lyrics.published import METHODS
from playlister.plans.layout import PlanError
from playlister.plans.workspace import Workspace


class Home(NamedTuple):
    playlist: int
    confidence: float


class Advice(NamedTuple):
    homes: list[Home]  # the best first
    action: str  # "file", "ask" or "leave"


def learn_by(
    method: str,
    workspace: Workspace,
    playlists: Sequence[Sequence[int]],
    lyrics: Mapping[int, Lyrics],
    rejected: Sequence[tuple[int, int]] = (),
) -> Filing:
    """Only the published methods read `lyrics`: the default finds them in the vectors."""
    if not method:
        return learn(workspace.songs, workspace.vectors, playlists, rejected)
    try:
        chances = METHODS[method](workspace.inputs.by_row(lyrics), playlists)
    except ValueError as problem:
        raise PlanError(str(problem)) from problem
    return Filing.from_chances(chances, playlists, rejected)


def advise(filing: Filing, rows: Sequence[int], ids: Sequence[int] = ()) -> list[Advice]:
    """For each row. Playlists are named by `ids` or, without those, by their places."""
    found = filing.homes(rows)
    confidences = found.confidence.astype(float).round(3).tolist()
    return [
        Advice(
            [Home(ids[i] if ids else i, c) for i, c in zip(*pair, strict=True) if i >= 0], action
        )
        for *pair, action in zip(
            found.playlists.tolist(), confidences, found.action.tolist(), strict=True
        )
    ]
