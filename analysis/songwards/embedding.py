"""Word2Vec over sentences in which a lesson's words are set between its songs."""

from importlib.util import find_spec

import numpy as np

from analysis.arrays import Points, Rows, unit_rows
from analysis.songwards.lessons import Course

WIDTH = 32
SENTENCE_SONGS = 8
WINDOW = 3  # a song sees the songs on either side of it, and four words
# More passes over a large corpus made the vectors worse on held-out playlists.
FEWEST_EPOCHS, MOST_EPOCHS, SONGS_IN_ALL_EPOCHS = 2, 5, 150_000
DRAWS_A_SONG = 3  # in each epoch


def can_learn(course: Course) -> bool:
    """One lesson has nothing to be told apart from, and gensim lacks a wheel for some Pythons."""
    distinct = {lesson.words.tobytes() for lesson in course.lessons}
    return len(distinct) > 1 and find_spec("gensim") is not None


def embed(course: Course, song_count: int) -> tuple[Points, Points]:
    """Unit vectors for the words and for the songs. A song in no lesson gets zeros."""
    from gensim.models import Word2Vec

    word_count = len(course.words)
    # More workers would make the result depend on their timing.
    model = Word2Vec(
        _sentences(course, song_count),
        vector_size=WIDTH,
        window=WINDOW,
        sg=1,
        min_count=1,
        sample=0,
        alpha=0.05,
        epochs=min(max(SONGS_IN_ALL_EPOCHS // course.size, FEWEST_EPOCHS), MOST_EPOCHS),
        workers=1,
        seed=0,
    )
    tokens = np.array(model.wv.index_to_key, int)
    vectors = np.zeros((word_count + song_count, WIDTH), np.float32)
    for kind in (tokens < word_count, tokens >= word_count):
        # Each kind shares a direction, which says only "a word" or "a song".
        learnt = unit_rows(model.wv.vectors[kind])
        vectors[tokens[kind]] = unit_rows(learnt - learnt.mean(axis=0))
    return vectors[:word_count], vectors[word_count:]


def _sentences(course: Course, song_count: int) -> list[list[str]]:
    """A token is a number: the words come first, and the songs after them."""
    random = np.random.default_rng(0)
    sentences: list[list[str]] = []
    # Made once, so that the sentences share their strings.
    names = np.array(list(map(str, range(len(course.words) + song_count))), object)
    for words, rows, _ in course.lessons:
        count = -(-max(DRAWS_A_SONG * len(rows), len(words)) // SENTENCE_SONGS)
        tokens = np.empty((count, 2 * SENTENCE_SONGS), int)
        tokens[:, 0::2] = _dealt(words, count, random)
        tokens[:, 1::2] = _dealt(rows + len(course.words), count, random)
        sentences += names[tokens].tolist()
    return [sentences[place] for place in random.permutation(len(sentences))]


def _dealt(tokens: Rows, sentences: int, random: np.random.Generator) -> Rows:
    """In random order, but each about equally often, so that none is missed."""
    deck = np.resize(random.permutation(tokens), sentences * SENTENCE_SONGS)
    return random.permutation(deck).reshape(sentences, SENTENCE_SONGS)
