import pytest

from analysis.tags import clean_tags


def test_it_tidies_tags_and_keeps_their_order():
    assert clean_tags([" Dream  Pop", "ROCK", "dream pop", ""]) == ("dream pop", "rock")


@pytest.mark.parametrize(
    "tag",
    [
        *("Seen Live", "favorites", "favourite songs", "under 2000 listeners", "albums i own"),
        *("2019", "80s", "10/10", "5 stars", "best of 2020", "cool", "spotify", "x" * 41),
    ],
)
def test_it_drops_noise(tag):
    assert clean_tags([tag]) == ()


@pytest.mark.parametrize(
    "tag", ["cool jazz", "lovers rock", "2-step", "8-bit", "easy listening", "80s pop", "邦楽"]
)
def test_it_keeps_genres_that_look_like_noise(tag):
    assert clean_tags([tag]) == (tag,)
