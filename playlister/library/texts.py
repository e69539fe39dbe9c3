"""The text model, with its vectors kept for each library."""

from collections.abc import Sequence

import numpy as np
from django.conf import settings
from numpy.typing import NDArray

from analysis.text import Embed, load_text_model
from playlister.library.models import Library, TextVector, digest


def _key(text: str) -> str:
    return digest(f"{settings.TEXT_MODEL}\n{text}")


def unembedded(library: Library, texts: Sequence[str]) -> list[str]:
    known = set(TextVector.objects.filter(library=library).values_list("key", flat=True))
    return [text for text in dict.fromkeys(texts) if _key(text) not in known]


def embed_and_keep(library: Library, model: Embed, texts: Sequence[str]) -> None:
    vectors = model(texts).astype(np.float16)  # the model's values are of this precision already
    rows = {_key(text): vector.tobytes() for text, vector in zip(texts, vectors, strict=True)}
    TextVector.objects.bulk_create(
        (TextVector(library=library, key=key, vector=rows[key]) for key in sorted(rows)),
        ignore_conflicts=True,
        batch_size=2000,
    )


def cached_model(library: Library) -> Embed | None:
    if not (model := load_text_model(settings.TEXT_MODEL)):
        return None

    def embed(texts: Sequence[str]) -> NDArray[np.float32]:
        if not texts:
            return model(texts)
        if new := unembedded(library, texts):
            embed_and_keep(library, model, new)
        kept = dict(TextVector.objects.filter(library=library).values_list("key", "vector"))
        vectors = [np.frombuffer(kept[_key(text)], np.float16) for text in texts]
        return np.array(vectors, np.float32)

    return embed
