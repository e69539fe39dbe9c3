"""Template filters and tags, available in every template."""

from datetime import datetime
from math import ceil

from django import template
from django.contrib.humanize.templatetags.humanize import naturaltime
from django.utils import timezone

from analysis.language import language_name
from playlister.plans.export import song_link
from playlister.web.lyrics_figures import cloud_table
from playlister.web.radar import radar, radar_with_table

register = template.Library()
register.filter(song_link)
register.filter(language_name)
register.inclusion_tag("plan/radar.html")(radar)
register.inclusion_tag("parts/sound.html")(radar_with_table)
register.inclusion_tag("parts/table.html")(cloud_table)


@register.filter
def playlist_link(spotify_id: str) -> str:
    return f"https://open.spotify.com/playlist/{spotify_id}"


@register.filter
def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


@register.filter
def hours(milliseconds: int) -> str:
    whole, minutes = divmod(round(milliseconds / 60_000), 60)
    return f"{whole} h {minutes} min" if whole else f"{minutes} min"


@register.filter
def clock(milliseconds: int | None) -> str:
    return "{}:{:02}".format(*divmod(round(milliseconds / 1000), 60)) if milliseconds else ""


@register.filter
def roughly(seconds: float) -> str:
    if seconds > 90 * 60:
        return f"about {round(seconds / 3600)} hours"
    if seconds > 90:
        return f"about {round(seconds / 60)} minutes"
    return f"about {ceil(seconds / 10) * 10} seconds" if seconds > 5 else "a few seconds"


@register.filter
def seconds_until(moment: datetime) -> float:
    return (moment - timezone.now()).total_seconds()


@register.filter
def ago(moment: datetime | None) -> str:
    if not moment:
        return "a while ago"
    return "just now" if seconds_until(moment) > -60 else naturaltime(moment)


@register.filter
def percent(share: float) -> int:
    return round(100 * share)


@register.filter
def chance(probability: float) -> str:
    """A guess is never certain, nor ruled out."""
    return "<1%" if probability < 0.005 else f"{min(percent(probability), 99)}%"
