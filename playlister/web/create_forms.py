from collections import defaultdict
from typing import Any

from django import forms
from pydantic import ValidationError

from analysis.naming import LONGEST_NAME
from playlister.plans.recipes import Recipe
from playlister.web.forms import OWN_METHOD, IdField, NumbersField

MOST_SEEDS = 10
MOST_SONGS = 500
POOLS = {
    "": "All my songs",
    "forgotten": "Old likes I have lost sight of",
    "everything": "My songs, and followed playlists",
}
FINDING_METHODS = {
    "": OWN_METHOD,
    "autoencoder": "Autoencoder clusters, from the chosen songs",
    "autoencoder-growing": "Autoencoder clusters, from all songs so far",
    "songwards": "Songwards alone, from words",
}


class RecipeForm(forms.Form):
    words = forms.CharField(required=False, max_length=200)
    seeds = NumbersField(required=False)
    more = NumbersField(required=False)
    less = NumbersField(required=False)
    drop = NumbersField(required=False)  # from any of those three
    playlist = IdField(required=False)
    length = forms.IntegerField(required=False, min_value=1, max_value=MOST_SONGS)
    unit = forms.ChoiceField(required=False, choices={"": "songs", "minutes": "minutes"})
    adventure = forms.FloatField(required=False, min_value=0, max_value=1)
    per_artist = forms.IntegerField(required=False, min_value=1, label="Songs per artist")
    among = forms.ChoiceField(required=False, choices=POOLS)
    method = forms.ChoiceField(required=False, choices=FINDING_METHODS)

    def recipe(self) -> Recipe:
        """From the fields that are valid."""
        data = defaultdict(list, self.cleaned_data)
        data["minutes" if data["unit"] else "size"] = data["length"]
        gone = set(data["drop"])
        for name in ("less", "seeds", "more"):  # a song is in one of them at most
            data[name] = [song for song in dict.fromkeys(data[name]) if song not in gone]
            gone.update(data[name])
        data["seeds"] = data["seeds"][:MOST_SEEDS]
        return Recipe.model_validate({name: value for name, value in data.items() if value})


class MakeForm(forms.Form):
    name = forms.CharField(max_length=LONGEST_NAME)
    songs = NumbersField()
    recipe = forms.CharField(required=False)

    def clean_recipe(self) -> Any:
        try:
            return (text := self.cleaned_data["recipe"]) and Recipe.model_validate_json(text)
        except ValidationError as problem:
            raise forms.ValidationError("Go back, and reload the page.") from problem
