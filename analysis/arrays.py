"""Array types, and the few operations on them that several modules share."""

import numpy as np
from numpy.typing import NDArray

Points = NDArray[np.float32]
Rows = NDArray[np.int_]
Labels = NDArray[np.int_]
Mask = NDArray[np.bool_]


def principal_components(points: Points, width: int) -> Points:
    """Centred PCA, for any shape at all. scikit-learn's refuses few rows and warns at equal ones."""
    if not len(points):
        return points[:, :width]
    centred = points - points.mean(axis=0, dtype=np.float64)
    axes = np.linalg.eigh(centred.T @ centred).eigenvectors[:, ::-1][:, :width]
    return np.asarray(centred @ axes, np.float32)


def centres(points: Points, labels: Labels) -> Points:
    """The mean of each group, in the order of np.unique(labels)."""
    return np.array([points[labels == each].mean(axis=0) for each in np.unique(labels)])
