"""The text model, with its vectors kept for each library."""

from collections.abc import Sequence

import numpy as np
from django.conf import settings
from numpy.typing import NDArray

from analysis.text import Embed, load_text_model
from playlister.library.models import Library, TextVector, digest
from playlister.library.store import among


def _key(text: str) -> str:
    return digest(f"{settings.TEXT_MODEL}\n{text}")


def _kept(library: Library, texts: Sequence[str]) -> dict[str, bytes]:
    text_of = {_key(text): text for text in texts}
    rows = TextVector.objects.filter(library=library).values_list("key", "vector")
    found = among(rows, "key", text_of)
    return {text_of[key]: bytes(vector) for key, vector in found if key in text_of}


def unembedded(library: Library, texts: Sequence[str]) -> list[str]:
    known = set(TextVector.objects.filter(library=library).values_list("key", flat=True))
    return [text for text in dict.fromkeys(texts) if _key(text) not in known]


def embed_and_keep(library: Library, model: Embed, texts: Sequence[str]) -> dict[str, bytes]:
    vectors = model(texts).astype(np.float16)  # the model's values are of this precision already
    new = {text: vector.tobytes() for text, vector in zip(texts, vectors, strict=True)}
    TextVector.objects.bulk_create(
        (TextVector(library=library, key=_key(t), vector=new[t]) for t in sorted(new, key=_key)),
        ignore_conflicts=True,
        batch_size=2000,
    )
    return new


def cached_model(library: Library) -> Embed | None:
    if not (model := load_text_model(settings.TEXT_MODEL)):
        return None

    def embed(texts: Sequence[str]) -> NDArray[np.float32]:
        if len(texts) < 2:  # such as a typed query, which is not to be stored
            return model(texts)
        kept = _kept(library, texts)
        if new := [text for text in dict.fromkeys(texts) if text not in kept]:
            kept |= embed_and_keep(library, model, new)
        return np.array([np.frombuffer(kept[text], np.float16) for text in texts], np.float32)

    return embed
