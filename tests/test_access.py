"""Every address, as a stranger and as another person."""

import re

from django.test import Client
from django.urls import URLResolver, get_resolver

from playlister.library.demo import demo_collection
from tests.support.person import Person, text_of

PUBLIC = {
    "",
    "healthz",
    "privacy/",
    "owner/",
    "setup/",
    "accounts/spotify/login/",
    "accounts/spotify/login/callback/",
}


def routes(patterns=None, prefix=""):
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        if isinstance(pattern, URLResolver):
            yield from routes(pattern.url_patterns, prefix + str(pattern.pattern))
        else:
            yield prefix + str(pattern.pattern)


def addresses(person):
    person.upload(demo_collection(5))
    person.study()
    values = {
        "plan_id": person.plan.pk,
        "save_id": person.last_save.pk,
        "playlist_id": person.plan.made.first().pk,
        "upload_id": person.library.uploads.get().pk,
        "song_id": person.layout.shown[0].songs[0],
        "list_id": person.library.playlists.filter(is_likes=False).first().pk,
        "key": 1,
        "form": "csv",
    }
    return {
        route: "/" + re.sub(r"<(?:int:)?(\w+)>", lambda name: str(values[name[1]]), route)
        for route in routes()
    }


def test_a_stranger_is_sent_to_the_first_page(saved, world):
    stranger = Person(world).client
    for route, address in addresses(saved).items():
        if route not in PUBLIC:
            for response in (stranger.get(address), stranger.post(address)):
                assert (response.status_code, response.url) == (302, "/"), route


def test_another_person_finds_nothing_at_these_addresses(saved, world):
    bob = Person(world)
    bob.sign_in("bob")
    for route, address in addresses(saved).items():
        if "<" in route:
            codes = {bob.client.get(address).status_code, bob.client.post(address).status_code}
            assert codes == {404, 405}, route
    theirs = saved.library.playlists.filter(is_likes=False).first()
    assert "no longer in your library" in text_of(bob.post("/organize/", source=theirs.pk))


def test_every_write_needs_the_csrf_token(saved):
    forger = Client(enforce_csrf_checks=True, HTTP_HOST="127.0.0.1:8000")
    forger.force_login(saved.user)
    for route, address in addresses(saved).items():
        assert forger.post(address).status_code == 403, route


def test_a_fault_in_a_view_gets_a_page_that_gives_nothing_away(owner, monkeypatch):
    monkeypatch.setattr("playlister.web.home.current_client", lambda: 1 / 0)
    owner.client.raise_request_exception = False
    response = owner.client.get("/")
    assert response.status_code == 500
    assert "Something went wrong in Playlister" in text_of(response)
    assert "ZeroDivisionError" not in text_of(response)


def test_titles_and_names_stay_text_on_every_page(saved):
    saved.edit(saved.layout.shown[0], "rename", name="<script>alert(3)</script>")
    pages = [*addresses(saved).values(), saved.url("search/?q=<script>")]
    seen = ""
    for address in pages:
        response = saved.client.get(address)
        assert response.status_code < 500, address
        if "html" in response["Content-Type"]:
            seen += response.content.decode()
    assert "&lt;script&gt;alert(1)" in seen
    assert not re.search(r"<script>alert|<img src=x|<b>Odds", seen)
