"""What a check has found, and what a service's error means for whoever runs Playlister."""

from collections.abc import Collection
from dataclasses import dataclass
from enum import StrEnum
from math import ceil

from pydantic import ValidationError

from playlister.sources.errors import Problem, Refused, SourceError, Throttled

MOST_MISMATCHES = 3
REPORT_IT = "If the address is right, the service has changed: report this line as a bug."
MENDS = {
    Problem.RECONNECT: "Open Playlister and sign in with Spotify again.",
    Problem.NOT_ALLOWED: "Add this account under User Management in Spotify's developer dashboard.",
    Problem.PREMIUM: "Renew the Premium subscription of the app's owner, and wait a few hours.",
    Problem.BAD_CLIENT: "Copy the Client ID and secret from Spotify's developer dashboard again, "
    "to the set-up page or to PLAYLISTER_SPOTIFY_CLIENT_ID and PLAYLISTER_SPOTIFY_CLIENT_SECRET.",
}
KEYS = {"lastfm": "PLAYLISTER_LASTFM_API_KEY", "listenbrainz": "PLAYLISTER_LISTENBRAINZ_TOKEN"}


class Verdict(StrEnum):
    OK = "ok"
    NOTE = "note"  # not checked, or not proved
    FAILED = "FAILED"


@dataclass(frozen=True)
class Finding:
    verdict: Verdict
    subject: str
    text: str
    mend: str = ""

    def __str__(self) -> str:
        line = f"{self.verdict:<7}{self.subject}: {self.text}"
        return f"{line}\n{'':<7}-> {self.mend}" if self.mend else line


def ok(subject: str, text: str) -> Finding:
    return Finding(Verdict.OK, subject, text)


def note(subject: str, text: str, mend: str = "") -> Finding:
    return Finding(Verdict.NOTE, subject, text, mend)


def failed(subject: str, text: str, mend: str) -> Finding:
    return Finding(Verdict.FAILED, subject, text, mend)


def of_fields(subject: str, missing: Collection[str], needed: Collection[str] = ()) -> Finding:
    """The parsers let most fields be absent, so one that has been renamed shows only as empty."""
    if not missing:
        return ok(subject, "the reply has the expected shape")
    verdict = Verdict.FAILED if set(missing) & set(needed) else Verdict.NOTE
    return Finding(verdict, subject, f"the reply gave no {', '.join(missing)}", REPORT_IT)


def of_error(subject: str, error: SourceError, service: str) -> Finding:
    """`service` is a key of settings.SERVICE_URLS."""
    address = f"PLAYLISTER_{service.upper()}_URL"
    if isinstance(error, Throttled):
        text = f"not checked, since it is to be left alone for {ceil(error.seconds / 60)} min"
        return note(subject, text, "Run this again after that.")
    if mend := MENDS.get(error.problem):
        return failed(subject, f"refused ({error})", mend)
    if isinstance(error, Refused):
        settings = " and ".join(filter(None, [KEYS.get(service), address]))
        return failed(subject, f"refused ({error})", f"Check {settings}. {REPORT_IT}")
    if isinstance(mismatch := error.__context__, ValidationError):
        # Places and kinds only: a value may be a token.
        places = "; ".join(
            f"{'.'.join(map(str, each['loc'])) or 'the body'}: {each['type']}"
            for each in mismatch.errors()[:MOST_MISMATCHES]
        )
        return failed(subject, f"{error} ({places})", f"Check {address}. {REPORT_IT}")
    mend = f"Check this machine's connection and {address}, or try again in a few minutes."
    return failed(subject, f"no usable answer ({error})", mend)
