import numpy as np

from analysis.arrays import unit_rows
from analysis.filing import stray_groups

RANDOM = np.random.default_rng(0)
SCATTERED = unit_rows(RANDOM.normal(size=(40, 64)))
CLUMPS = unit_rows(np.repeat(SCATTERED[:3], [11, 14, 4], axis=0) + RANDOM.normal(0, 0.04, (29, 64)))
POINTS = np.vstack([CLUMPS, SCATTERED[3:]])


def test_clumps_are_found_among_scattered_songs_if_they_are_large_enough():
    groups = stray_groups(POINTS, range(1, len(POINTS)))
    assert [group.tolist() for group in groups] == [list(range(11, 25)), list(range(1, 11))]


def test_unlike_unknown_or_no_songs_make_no_group():
    assert stray_groups(SCATTERED, range(40)) == []
    assert stray_groups(0 * SCATTERED, range(40)) == []
    assert stray_groups(POINTS, []) == []
