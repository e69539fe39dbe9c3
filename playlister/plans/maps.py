"""Where each song lies on the map: by PCA at once, and by t-SNE when a worker has drawn that."""

import numpy as np

from analysis.arrays import Points
from analysis.projection import quick_map, tsne_map
from playlister.plans.history import workspace_of
from playlister.plans.models import Plan


def _stamp(plan: Plan, lean: str) -> str:
    return f"{plan.fingerprint} {lean}"


def is_drawn(plan: Plan, lean: str) -> bool:
    return plan.positions_of == _stamp(plan, lean)


def draw(plan: Plan, lean: str) -> None:
    drawn = tsne_map(workspace_of(plan).points(lean)).astype(np.float32).tobytes()
    Plan.objects.filter(pk=plan.pk).update(positions=drawn, positions_of=_stamp(plan, lean))


def positions(plan: Plan, lean: str) -> tuple[Points, bool]:
    """The positions, and whether they are the final ones."""
    row = Plan.objects.filter(pk=plan.pk, positions_of=_stamp(plan, lean))
    if (drawn := row.values_list("positions", flat=True).first()) is not None:
        return np.frombuffer(drawn, np.float32).reshape(-1, 2), True
    return quick_map(workspace_of(plan).points(lean)), False
