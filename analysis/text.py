"""Turns short strings into vectors with a small sentence model."""

import logging
import os
import re
import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Embed = Callable[[Sequence[str]], NDArray[np.float32]]

DEFAULT_MODEL = "Xenova/all-MiniLM-L6-v2"
MAX_TOKENS = 128
MAX_THREADS = 8
RETRY_SECONDS = 300  # without a network, each attempt to download would hold up a job

# "(feat. X)", "[Deluxe]" and "- 2011 Remaster" describe the release, not the music.
_RELEASE_NOTE = re.compile(r"\s+[(\[].*|\s+-\s.*")

logger = logging.getLogger(__name__)
_lock = threading.Lock()
_models: dict[str, Embed] = {}
_retry_at: dict[str, float] = {}


def song_text(title: str, artists: Sequence[str], album: str) -> str:
    """The one string that is embedded for a song. It is short, since time goes with length."""
    names = dict.fromkeys(filter(None, (plain_name(title), plain_name(album))))
    return " - ".join(filter(None, (*artists[:1], ", ".join(names))))


def plain_name(name: str) -> str:
    """A song's or an album's name without its notes on guests and editions."""
    return _RELEASE_NOTE.sub("", name.strip())


def load_text_model(name: str) -> Embed | None:
    """The model in this folder or Hugging Face repository, or None if it cannot be had."""
    with _lock:
        if name and name not in _models and time.monotonic() >= _retry_at.get(name, 0):
            try:
                _models[name] = _SentenceModel(name)
            except Exception as error:  # three libraries, whose errors share no base class
                logger.warning("Going on without the text model %s: %s", name, error)
                _retry_at[name] = time.monotonic() + RETRY_SECONDS
        return _models.get(name)


def _model_file(name: str, file: str) -> str:
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    if Path(name).is_dir():
        return str(Path(name, file))
    cached = try_to_load_from_cache(name, file)
    return cached if isinstance(cached, str) else hf_hub_download(name, file)


class _SentenceModel:
    def __init__(self, name: str) -> None:
        # Imported here, as they hold 30 MB that an idle web server has no use for.
        import onnxruntime
        from tokenizers import Tokenizer, Truncation

        tokenizer = Tokenizer.from_file(_model_file(name, "tokenizer.json"))
        tokenizer.padding = None
        tokenizer.truncation = Truncation(max_length=MAX_TOKENS)
        self._tokenizer = tokenizer.compile()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # one string is too little work to share out
        weights = _model_file(name, "onnx/model_quantized.onnx")
        self._session = onnxruntime.InferenceSession(weights, options, ["CPUExecutionProvider"])
        self._inputs = [each.name for each in self._session.get_inputs()]
        self._width = len(self._embed(""))

    def __call__(self, texts: Sequence[str]) -> NDArray[np.float32]:
        """Unit vectors, rounded so that a float16 cache gives back exactly the same."""
        distinct = list(dict.fromkeys(texts))
        with ThreadPoolExecutor(min(os.cpu_count() or 1, MAX_THREADS)) as pool:
            vectors = dict(zip(distinct, pool.map(self._embed, distinct), strict=True))
        return np.array([vectors[text] for text in texts], np.float32).reshape(-1, self._width)

    def _embed(self, text: str) -> NDArray[np.float16]:
        # One at a time: the model quantises by the range of its whole input, so in a batch a
        # string's vector would depend on the others.
        ids = np.array([self._tokenizer.encode(text).ids], np.int64)
        feed = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": 0 * ids}
        tokens = self._session.run(None, {name: feed[name] for name in self._inputs})[0][0]
        mean = tokens.mean(axis=0)
        return np.asarray(mean / np.linalg.norm(mean), np.float16)
