from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
from huggingface_hub import try_to_load_from_cache

from analysis import text
from analysis.text import DEFAULT_MODEL, load_text_model, song_text


@pytest.fixture
def folder():
    paths = [
        try_to_load_from_cache(DEFAULT_MODEL, file)
        for file in ("tokenizer.json", "onnx/model_quantized.onnx")
    ]
    if not all(isinstance(path, str) for path in paths):
        pytest.skip(f"{DEFAULT_MODEL} is not in the Hugging Face cache")
    return Path(paths[0]).parent


@pytest.fixture
def model(folder):
    return load_text_model(DEFAULT_MODEL)


@pytest.mark.parametrize(
    ("song", "expected"),
    [
        (("Rain", ["Ana", "Bo"], "Weather"), "Ana - Rain, Weather"),
        (("Rain - 2011 Remaster", ["Ana"], "Weather (Deluxe)"), "Ana - Rain, Weather"),
        (("Rain (feat. Bo)", ["Ana"], "Rain"), "Ana - Rain"),
        (("(Untitled)", [], ""), "(Untitled)"),
    ],
)
def test_a_songs_text_leaves_out_release_notes_and_repeats(song, expected):
    assert song_text(*song) == expected


def test_no_name_or_a_folder_without_a_model_is_a_missing_signal(tmp_path):
    assert load_text_model("") is None
    assert load_text_model(str(tmp_path)) is None


def test_a_failed_download_is_tried_again_only_after_a_while(monkeypatch):
    attempts = []

    def offline(name, file):
        attempts.append(name)
        raise OSError("no network")

    monkeypatch.setattr("huggingface_hub.hf_hub_download", offline)
    monkeypatch.setattr(text, "_retry_at", {})
    assert load_text_model("nobody/nothing") is None
    assert load_text_model("nobody/nothing") is None
    assert len(attempts) == 1

    later = text.time.monotonic() + text.RETRY_SECONDS
    monkeypatch.setattr(text.time, "monotonic", lambda: later)
    load_text_model("nobody/nothing")
    assert len(attempts) == 2


def test_a_model_is_loaded_once(model):
    assert load_text_model(DEFAULT_MODEL) is model


def test_a_local_folder_serves_as_well_as_a_name(folder, model):
    assert np.array_equal(load_text_model(str(folder))(["jazz"]), model(["jazz"]))


def test_related_words_lie_closer_than_unrelated_ones(model):
    bebop, jazz, metal = model(["bebop music", "jazz music", "death metal music"])
    assert bebop @ jazz > bebop @ metal


def test_a_vector_depends_on_neither_its_batch_nor_other_threads(model):
    texts = ["jazz", "", "夜に駆ける", "la " * 1000, "jazz"]
    with ThreadPoolExecutor(4) as pool:
        singly = np.vstack(list(pool.map(lambda each: model([each]), texts)))
    assert np.array_equal(model(texts), singly)


def test_vectors_survive_a_float16_cache(model):
    vectors = model(["quiet piano"])
    assert vectors.dtype == np.float32
    assert np.array_equal(vectors.astype(np.float16), vectors)


def test_no_strings_give_no_rows(model):
    assert model([]).shape == (0, model(["a"]).shape[1])
