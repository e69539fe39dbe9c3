"""Paced HTTP, with every failure turned into one of the errors in errors.py."""

from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager
from functools import cache
from typing import Any, TypeVar

import requests
from pydantic import TypeAdapter, ValidationError

from playlister.sources.errors import Refused, SourceError, Throttled, Unavailable

T = TypeVar("T")
Pacer = Callable[[], AbstractContextManager[None]]
"""Entering waits for this call's turn; a Throttled raised inside holds every caller back."""

TIMEOUT = 20
UNSTATED_WAIT = 10
WRONG_SHAPE = "the reply was not of the documented shape"

_adapter = cache(TypeAdapter)


def parse(shape: type[T], reply: object) -> T:
    """A reply of the wrong shape is a passing failure: "busy" can arrive as HTTP 200."""
    try:
        parsed: T = _adapter(shape).validate_python(reply)  # type: ignore[arg-type]
    except ValidationError:
        raise Unavailable(WRONG_SHAPE) from None
    return parsed


def failure(status: int, headers: Mapping[str, str], *, quota: bool = False) -> SourceError:
    if status == 429:
        wait = headers.get("Retry-After") or headers.get("X-RateLimit-Reset-In") or ""
        return Throttled(int(wait) if wait.isdecimal() else UNSTATED_WAIT, quota=quota)
    if status >= 500 or status == 408:
        return Unavailable(f"HTTP {status}")
    return Refused(f"HTTP {status}", status=status)


def send(session: requests.Session, method: str, url: str, **options: Any) -> requests.Response:
    try:
        return session.request(method, url, timeout=TIMEOUT, **options)
    except requests.RequestException as problem:
        # Its text holds the URL, and with that perhaps an API key.
        raise Unavailable(type(problem).__name__) from None


def body(response: requests.Response) -> Any:
    try:
        return response.json()
    except ValueError:
        return None


class Service:
    """A JSON service that needs no sign-in."""

    def __init__(self, base_url: str, pacer: Pacer, user_agent: str, key: str = "") -> None:
        self.key = key
        self._base_url = base_url
        self._pacer = pacer
        self._session = requests.Session()
        self._session.headers["User-Agent"] = user_agent

    def call(self, shape: type[T], path: str, method: str = "GET", **options: Any) -> T:
        with self._pacer():
            response = send(self._session, method, self._base_url + path, **options)
            if not response.ok:
                raise failure(response.status_code, response.headers)
            return parse(shape, body(response))

    def find(self, shape: type[T], path: str, **options: Any) -> T | None:
        """For an address at which 404 is an answer: the service does not have it."""
        try:
            return self.call(shape, path, **options)
        except Refused as refusal:
            if refusal.status != 404:
                raise
            return None
