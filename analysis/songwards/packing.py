"""Arrays as bytes, without pickle: what is read from a database must not be able to run code."""

import io
from collections import defaultdict
from collections.abc import Mapping
from typing import Any

import numpy as np


def pack(groups: Mapping[str, Mapping[str, Any]]) -> bytes:
    arrays = {f"{group}/{name}": groups[group][name] for group in groups for name in groups[group]}
    file = io.BytesIO()
    np.savez_compressed(file, allow_pickle=False, **arrays)
    return file.getvalue()


def unpack(data: bytes) -> dict[str, dict[str, Any]]:
    groups: dict[str, dict[str, Any]] = defaultdict(dict)
    with np.load(io.BytesIO(data), allow_pickle=False) as arrays:
        for key, array in arrays.items():
            group, _, name = key.rpartition("/")
            groups[group][name] = array
    return dict(groups)
