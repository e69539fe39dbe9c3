"""Invented playlists over the three styles of `tests.analysis.tables`."""

import numpy as np

from analysis.songwards import Titled

METAL, PIANO, DISCO = range(3)
TITLES = {
    METAL: ("Gym rage", "Gym", "Rage 2", "my gym rage mix"),
    PIANO: ("Sleep calm", "Sleep", "Calm", "Calm sleep music"),
    DISCO: ("Party Boogie-Woogie", "Party", "Boogie Woogie", "boogie woogie party"),
}


def playlists(styles, among=None, copies=1) -> list[Titled]:
    """Each has 15 songs of its style, drawn from the rows that `among` marks."""
    random = np.random.default_rng(0)
    allowed = np.ones(len(styles), bool) if among is None else among
    return [
        Titled(
            title, random.choice(np.flatnonzero((styles == style) & allowed), 15, False).tolist()
        )
        for style, titles in TITLES.items()
        for title in titles * copies
    ]


def lead(chances, styles, style) -> float:
    """How far the songs of a style are ahead of the rest."""
    return chances[styles == style].mean() - chances[styles != style].mean()
