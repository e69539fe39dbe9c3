from random import Random

import pytest

from tests.faults.filer import fresh_filer
from tests.faults.harness import fresh_visit


@pytest.fixture
def filer(transactional_db):
    with fresh_filer(size=110) as filer:
        yield filer


@pytest.fixture
def visit(transactional_db):
    """Someone with a plan of two playlists, on a clock that Spotify shares."""
    with fresh_visit(Random(0), size=80) as visit:
        visit.person.post("/organize/")
        visit.settle(None)
        visit.person.adjust(count=2)
        yield visit
