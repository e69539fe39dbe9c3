"""Songwards: which words describe which songs, learnt from the titles of playlists."""

from analysis.songwards.corpus import CorpusModel, train_corpus
from analysis.songwards.library import train
from analysis.songwards.model import Songwards
from analysis.songwards.titles import Titled

__all__ = ["CorpusModel", "Songwards", "Titled", "train", "train_corpus"]
