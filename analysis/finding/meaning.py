"""Compares words with a library's tags and names, and with the lexicon, by what they mean."""

import numpy as np
from pandas import DataFrame
from sklearn.feature_extraction.text import TfidfVectorizer

from analysis.finding.clues import Fit, standard
from analysis.finding.lexicon import Concept, concepts
from analysis.text import Embed, song_text

# The cosine from which two words are taken to mean the same. Nonsense stays below it.
SYNONYM = 0.6


class Meaning:
    def __init__(self, songs: DataFrame, embed: Embed) -> None:
        self._embed = embed
        self._names = embed(list(map(song_text, songs.title, songs.artists, songs.album)))
        self._concept_of = {
            word: concept for concept in concepts() for word in concept.words if word[0].isalpha()
        }
        self._concept_words = embed(list(self._concept_of))
        counter = TfidfVectorizer(analyzer=lambda tags: tags or [""], use_idf=False)
        self._tagged = counter.fit_transform(songs.genres)
        self._tags = embed([f"{tag} music" for tag in counter.get_feature_names_out()])
        self._tags[counter.get_feature_names_out() == ""] = self._tags.mean(axis=0)
        self._lengths = np.linalg.norm(self._tagged @ self._tags, axis=1).clip(1e-6)

    def synonym(self, text: str) -> Concept | None:
        cosines = self._concept_words @ self._embed([text])[0]
        nearest = list(self._concept_of.values())[cosines.argmax()]
        return nearest if cosines.max() >= SYNONYM else None

    def of_names(self, text: str) -> Fit:
        return standard(self._names @ self._embed([text])[0])

    def of_tags(self, text: str) -> Fit:
        cosines = self._tags @ self._embed([f"{text} music"])[0]
        return standard(self._tagged @ cosines / self._lengths)
