"""Spotify's accounts service: trading a refresh token for an access token."""

import requests
from pydantic import BaseModel

from playlister.sources.errors import Problem, Refused, Unavailable
from playlister.sources.http import body, failure, parse, send

REFUSALS = {"invalid_grant": Problem.RECONNECT, "invalid_client": Problem.BAD_CLIENT}


class Tokens(BaseModel):
    access_token: str
    refresh_token: str | None = None  # left out when the old one stays valid
    expires_in: int = 3600


def refresh(base_url: str, client: tuple[str, str], refresh_token: str) -> Tokens:
    form = {"grant_type": "refresh_token", "refresh_token": refresh_token}
    with requests.Session() as session:
        response = send(session, "POST", f"{base_url}/api/token", data=form, auth=client)
    if response.ok:
        return parse(Tokens, body(response))
    for code, problem in REFUSALS.items():
        if response.status_code in (400, 401) and code in response.text:
            raise Refused(code, problem)
    error = failure(response.status_code, response.headers)
    # Any other refusal says nothing about the request that wanted the token, which must be kept.
    raise Unavailable(str(error)) if isinstance(error, Refused) else error
