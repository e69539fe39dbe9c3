from datetime import UTC, datetime

from django import forms
from django.core.validators import MaxValueValidator, MinValueValidator
from django.utils import timezone

from playlister.web.forms import OWN_METHOD, IdField, NumbersField

FILING_METHODS = {
    "": OWN_METHOD,
    "word2vec": "Lyrics: Word2Vec and logistic regression",
    "naive-bayes": "Lyrics: Naive Bayes",
}
EPOCH = datetime.fromtimestamp(0, UTC)
SCHEDULES = {1: "Every hour", 6: "Every six hours", 24: "Every day", 168: "Every week"}


class SongsForm(forms.Form):
    songs = NumbersField(required=False)


class PlaylistsForm(forms.Form):
    playlists = NumbersField(required=False)


class DecisionForm(PlaylistsForm):
    action = forms.ChoiceField(required=False, choices={a: a for a in ("skip", "none", "undo")})
    song = IdField()
    home = IdField(required=False)  # one suggestion, in the place of the ticked playlists
    shown = NumbersField(required=False)
    since = forms.DateTimeField(
        required=False, validators=[MinValueValidator(EPOCH), MaxValueValidator(timezone.now)]
    )


class TicksForm(PlaylistsForm):
    shown = NumbersField(required=False)
    method = forms.ChoiceField(required=False, choices=FILING_METHODS)


class AutopilotForm(forms.Form):
    hours = forms.TypedChoiceField(choices=SCHEDULES, coerce=int, label="How often")
    old_likes_too = forms.BooleanField(required=False)
