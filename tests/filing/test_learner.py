import numpy as np
import pytest

from analysis.filing import learn, learner, opinions
from analysis.filing.likeness import Likeness
from analysis.filing.ridge import estimate
from analysis.vectors import build_vectors
from tests.analysis.tables import embed, library, table
from tests.filing.libraries import DISCO, METAL, PIANO, learned, lyrics_of, three_styles

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")


def test_songs_by_new_artists_go_to_the_playlist_of_their_style():
    homes = learned(METAL[8:], PIANO[8:], DISCO[8:]).homes(METAL[:8] + PIANO[:8] + DISCO[:8])
    assert homes.playlists[:, 0].tolist() == [0] * 8 + [1] * 8 + [2] * 8


def test_a_plain_case_is_filed_and_a_song_that_belongs_nowhere_is_left():
    filing = learned(METAL[::2], PIANO[::2])
    assert (filing.homes(METAL[1::2]).action == "file").mean() > 0.5
    assert set(filing.homes(DISCO).action) == {"leave"}


def test_confidence_is_even_between_playlists_that_only_chance_divides():
    order = np.random.default_rng(0).permutation(METAL).tolist()
    homes = learned(order[:15], order[15:30], PIANO, DISCO).homes(order[30:])
    assert 0.35 < homes.confidence[:, 0].mean() < 0.7
    assert "file" not in homes.action


def test_a_taught_song_is_judged_without_its_own_place():
    filing = learned([*METAL, PIANO[0]], PIANO[1:], DISCO)
    assert filing.chances[PIANO[0]].argmax() == 1
    assert filing.out_of_place(0).tolist() == [PIANO[0]]
    assert filing.predictability[2] == 1


def test_ridge_scores_equal_those_of_leaving_the_song_out():
    random = np.random.default_rng(0)
    view = Likeness(random.random((20, 3), np.float32), None, 0.3)
    targets, artists = random.random((20, 2), np.float32), np.arange(20)
    everyone = np.ones(20, bool)
    taught = estimate(view, targets, everyone, everyone, artists, 20, models=everyone)
    untaught = estimate(view, targets, artists != 7, everyone, artists, 20, models=everyone)
    assert taught.scores[7] == pytest.approx(untaught.scores[7], abs=1e-4)
    assert taught.nearest[7].all()
    assert taught.nearest[7] == pytest.approx(untaught.nearest[7], abs=1e-4)


def test_a_rejection_lowers_the_chance_of_similar_songs_only():
    playlists = METAL[4:], PIANO[4:], DISCO
    before = learned(*playlists).chances
    after = learned(*playlists, rejected=[(row, 0) for row in METAL[:3]])
    assert after.chances[METAL[3], 0] < 0.7 * before[METAL[3], 0]
    assert after.chances[PIANO[0], 1] > 0.9 * before[PIANO[0], 1]
    assert 0 not in after.homes(METAL[:3]).playlists


def test_the_company_block_changes_nothing():
    songs, _ = three_styles()
    playlists = [METAL[::2], METAL[1::2], PIANO]
    informed = learn(songs, build_vectors(songs, embed, playlists), playlists)
    assert np.array_equal(informed.chances, learned(*playlists).chances)


def test_a_library_solved_in_regions_is_still_filed_rightly(monkeypatch):
    monkeypatch.setattr(learner, "EXACT", 10)
    monkeypatch.setattr(learner, "SMALLEST_REGION", 25)
    filing = learned(METAL[::2], PIANO[::2], DISCO[::2])
    assert filing.chances.argmax(axis=1).tolist() == [0] * 40 + [1] * 40 + [2] * 40


def test_lyrics_alone_are_enough():
    songs = table([{"artists": (f"Artist {n}",)} for n in range(60)])
    vectors = build_vectors(songs, None, lyrics=lyrics_of(["metal", "disco"] * 30))
    filing = learn(songs, vectors, [range(0, 40, 2), range(1, 40, 2)])
    assert filing.chances[40:].argmax(axis=1).tolist() == [0, 1] * 10


def test_lyrics_for_one_playlist_do_not_draw_in_every_song_that_has_some():
    songs, _ = three_styles()
    lyrics = lyrics_of(["metal"] * 44 + [""] * 76)
    filing = learn(songs, build_vectors(songs, embed, lyrics=lyrics), [METAL, PIANO[4:], DISCO])
    assert filing.homes(PIANO[:4]).playlists[:, 0].tolist() == [1] * 4


@pytest.mark.parametrize("playlists", [[], [[]], [[], []]])
def test_with_no_songs_to_learn_from_everything_is_left(playlists):
    homes = learned(*playlists).homes(METAL)
    assert set(homes.action) == {"leave"}
    assert (homes.playlists < 0).all()


def test_an_empty_playlist_is_never_offered():
    assert learned([], METAL[1:], PIANO).homes([0]).playlists.tolist() == [[1, 2, -1]]


def test_a_lone_playlist_is_suggested_only_for_songs_like_its_own():
    filing = learned(METAL[::2])
    assert set(filing.homes(METAL[1::2]).action) == {"ask"}
    assert set(filing.homes(PIANO).action) == {"leave"}


@pytest.mark.parametrize("size", [1, 2])
def test_a_tiny_playlist_is_suggested_but_not_filed_into(size):
    homes = learned(METAL[:size], PIANO, DISCO).homes([METAL[3]])
    assert (homes.playlists[0, 0], homes.action[0]) == (0, "ask")


def test_a_playlist_of_ten_thousand_songs_does_not_swallow_small_ones():
    songs, styles = library(per_style=10_004)
    large, small, other = (np.flatnonzero(styles == style) for style in range(3))
    songs = songs.take(np.r_[large, small[:34], other[:34]]).reset_index(drop=True)
    playlists = range(4, 10_004), range(10_008, 10_038), range(10_042, 10_072)
    filing = learn(songs, build_vectors(songs, None), playlists)
    assert filing.homes([0, 10_004, 10_038]).playlists[:, 0].tolist() == [0, 1, 2]


def test_a_new_artist_is_no_stranger_if_the_style_is_known():
    homes = learned(METAL[4:], PIANO, DISCO).homes(METAL[:4])
    assert homes.confidence[:, 0].min() > 0.5


def test_identical_playlists_are_both_likely():
    chances = learned(METAL[1:], METAL[1:], PIANO, DISCO).chances[0]
    assert chances[0] == pytest.approx(chances[1], abs=0.01)
    assert chances[0] > 0.7


@pytest.mark.parametrize("region", [20, 100])
def test_with_no_signals_the_chances_follow_the_sizes(monkeypatch, region):
    monkeypatch.setattr(opinions, "LONE_REGION", region)
    blank = dict.fromkeys(table([]).select_dtypes(float), np.nan)
    songs = table([blank | {"title": "", "artists": ()}] * 70)
    filing = learn(
        songs, build_vectors(songs, None), [[n for n in range(60) if n % 3], range(0, 60, 3)]
    )
    assert filing.chances[65] == pytest.approx([0.62, 0.31], abs=0.08)
    assert filing.predictability[1] < 0.5


def test_hits_are_told_from_deep_cuts_by_their_popularity():
    songs, vectors = three_styles()
    songs = songs.assign(popularity=np.where(songs.index % 2, 10.0, 80.0))
    hits, cuts = METAL[::2], METAL[1::2]
    homes = learn(songs, vectors, [hits[4:], cuts[4:], PIANO]).homes(hits[:4] + cuts[:4])
    assert homes.playlists[:, 0].tolist() == [0] * 4 + [1] * 4
