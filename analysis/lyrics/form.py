"""Figures of how a text is built, whatever it says."""

from collections.abc import Sequence

import numpy as np


def form_figures(written: Sequence[str], lines: Sequence[Sequence[str]]) -> dict[str, float]:
    words = [word for line in lines for word in line]
    return {
        "words": float(np.log(len(words))),
        "distinct words": float(np.log(len(set(words)))),
        "line length": float(np.log(len(words) / len(lines))),
        "distinct lines": len(set(map(tuple, lines))) / len(lines),
    }
