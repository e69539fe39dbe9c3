import pytest

from tests.finding.builders import finder_for, song_table


@pytest.fixture(scope="package")
def songs():
    return song_table()


@pytest.fixture(scope="package")
def finder(songs):
    return finder_for(songs)
