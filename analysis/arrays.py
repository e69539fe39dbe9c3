"""Array types, and the few operations on them that several modules share."""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

Points = NDArray[np.float32]
Rows = NDArray[np.int_]
Labels = NDArray[np.int_]
Mask = NDArray[np.bool_]


def principal_components(points: Points, width: int) -> Points:
    """PCA for any shape at all: scikit-learn's refuses few rows, and warns at equal ones."""
    if not len(points):
        return points[:, :width]
    centred = points - points.mean(axis=0, dtype=np.float64)
    axes = np.linalg.eigh(centred.T @ centred).eigenvectors[:, ::-1][:, :width]
    return np.asarray(centred @ axes, np.float32)


def unit_rows(points: Points) -> Points:
    """Each row at length 1. A row of zeros stays as it is."""
    return np.asarray(points / np.linalg.norm(points, axis=1, keepdims=True).clip(1e-6), np.float32)


def indicator(columns: Labels, width: int) -> csr_array:
    """A sparse table with a 1 in the column, or the several columns, that each row names."""
    starts = np.arange(len(columns) + 1) * int(np.prod(columns.shape[1:]))
    ones = np.ones(columns.size, np.float32)
    return csr_array((ones, columns.flatten(), starts), shape=(len(columns), width))


def group_means(points: Points, labels: Labels, count: int) -> Points:
    """The mean of each of `count` groups, and zeros for an empty one."""
    sizes = np.bincount(labels, minlength=count).clip(1)
    return np.asarray(indicator(labels, count).T @ points / sizes[:, None], np.float32)


def count_distinct(points: Points) -> int:
    return len({row.tobytes() for row in points})


def largest_first(labels: Labels) -> Labels:
    """The same groups, numbered from 0 by falling size."""
    _, dense, sizes = np.unique(labels, return_inverse=True, return_counts=True)
    return np.argsort(np.argsort(-sizes, kind="stable"))[dense]
