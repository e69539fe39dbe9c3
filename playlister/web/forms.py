from typing import Any, TypeVar

from django import forms
from django.http import QueryDict

from analysis.naming import LONGEST_NAME
from playlister.plans.layout import Options, PlanError

F = TypeVar("F", bound=forms.Form)
MOST_PLAYLISTS = 500
DEFAULT_PREFIX = "Playlister ·"
LEANS = {
    "": "A balance",
    "genre": "Genre",
    "mood": "Mood",
    "era": "Era",
    "themes": "Themes in the lyrics",
    "language": "Keep languages apart",
    "liked": "When I liked it",
}
OWN_METHOD = "Playlister’s own (recommended)"
METHODS = {
    "": OWN_METHOD,
    "kmeans": "k-means on audio features, by the elbow",
    "autoencoder": "Autoencoder, then k-means",
    "hdbscan": "HDBSCAN, which leaves songs out",
}
ORDERS = {
    "flow": "Smooth flow",
    "energy": "Rising energy",
    "liked": "Date liked",
    "shuffle": "Shuffle",
}


def checked(form_class: type[F], data: QueryDict) -> F:
    return insist_valid(form_class(data))


def insist_valid(form: F) -> F:
    if not form.is_valid():
        name, errors = next(iter(form.errors.items()))
        raise PlanError(f"{form[name].label}: {errors[0]}")
    return form


class SetupForm(forms.Form):
    client_id = forms.RegexField(r"^[\w-]{8,100}$", strip=True, label="Client ID")
    client_secret = forms.RegexField(r"^[\w-]{8,100}$", strip=True, label="Client secret")

    def clean(self) -> dict[str, Any] | None:
        data = self.cleaned_data
        if data.get("client_id") and data["client_id"] == data.get("client_secret"):
            self.add_error("client_secret", "This is the Client ID again.")
        return data


class IdField(forms.IntegerField):
    def __init__(self, **options: Any) -> None:
        super().__init__(min_value=0, max_value=2**63 - 1, **options)


class NumbersField(forms.Field):
    """Whole numbers, as repeated fields or joined by commas."""

    widget = forms.MultipleHiddenInput

    def to_python(self, value: Any) -> list[int]:
        field = IdField()
        return [field.clean(part) for each in value or () for part in each.split(",") if part]


class NamesField(forms.CharField):
    """Names joined by semicolons, since a name may hold a comma."""

    def to_python(self, value: Any) -> Any:
        return [
            name.strip() for name in (super().to_python(value) or "").split(";") if name.strip()
        ]


class VersionForm(forms.Form):
    """Names the version that the person was looking at, so that a stale tab changes nothing."""

    version = forms.IntegerField()


class OptionsForm(VersionForm):
    count = forms.IntegerField(required=False, min_value=1, max_value=MOST_PLAYLISTS)
    automatic = forms.BooleanField(required=False)
    lean = forms.ChoiceField(required=False, choices=LEANS)
    method = forms.ChoiceField(required=False, choices=METHODS)
    unfiled_only = forms.BooleanField(required=False)
    without_artists = NamesField(required=False)
    without_genres = NamesField(required=False)
    without_explicit = forms.BooleanField(required=False)
    without_short = forms.BooleanField(required=False)

    def options(self) -> Options:
        data = self.cleaned_data
        return Options.model_validate(
            data | {"count": None if data["automatic"] else data["count"]}
        )


class PlaylistForm(VersionForm):
    ACTIONS = ("rename", "merge", "split", "drop", "restore", "lock", "unlock", "release", "order")

    action = forms.ChoiceField(choices=[(action, action) for action in ACTIONS])
    name = forms.CharField(required=False, max_length=LONGEST_NAME)
    into = forms.IntegerField(required=False)
    order = forms.ChoiceField(required=False, choices=ORDERS)


class MoveForm(VersionForm):
    songs = NumbersField(required=False)
    to = forms.IntegerField(label="Move to")


class SaveForm(VersionForm):
    playlists = NumbersField(required=False)
    # With a name of up to 60 and a number to tell namesakes apart, this keeps within Spotify's 100.
    name_prefix = forms.CharField(required=False, max_length=30)
