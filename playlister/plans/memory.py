"""What this process holds of libraries between requests."""

from playlister.plans import extras, history, recipes
from playlister.plans.ranking import RANKING
from playlister.plans.study import STUDY


def release_memory() -> None:
    for kept in (
        STUDY,
        RANKING,
        extras.SONGWARDS,
        extras.DISCOVERIES,
        extras.GENRES,
        extras.PICTURES,
    ):
        kept.unload()
    history.unload_workspaces()
    recipes.finder_for.cache_clear()
