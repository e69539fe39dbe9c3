import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from urllib.parse import parse_qs, urlsplit

import pytest
import requests
from allauth.socialaccount.models import SocialAccount, SocialToken
from django.db import connection
from django.utils import timezone

from accounts.models import Grant, User
from accounts.tokens import access_token
from playlister.library.demo import demo_collection
from playlister.sources.errors import Refused
from tests.standin import oauth, stable
from tests.support.person import Person, calls, fail, text_of


def stored(table):
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT * FROM {table}")
        return repr(cursor.fetchall())


def expire_tokens():
    Grant.objects.update(expires_at=timezone.now() - timedelta(seconds=1))


def test_it_asks_with_pkce_for_the_needed_scopes_and_no_more(connected, visitor):
    url = visitor.client.post("/accounts/spotify/login/?scope=user-read-email").url
    query = parse_qs(urlsplit(url).query)
    assert query["code_challenge_method"] == ["S256"]
    assert query["redirect_uri"] == ["http://127.0.0.1:8000/accounts/spotify/login/callback/"]
    assert set(query["scope"][0].split()) == {
        *("user-library-read", "user-library-modify", "ugc-image-upload"),
        *("playlist-read-private", "playlist-read-collaborative"),
        *("playlist-modify-private", "playlist-modify-public"),
    }


def test_a_person_is_keyed_by_account_id_and_has_no_email(alice):
    assert SocialAccount.objects.get().uid == stable.spotify_id("account", "alice")
    assert alice.user.email == ""
    assert "Organize my Liked Songs" in alice.read("/")


def test_signing_in_again_opens_the_same_profile(alice, world):
    again = Person(world)
    again.sign_in("alice")
    assert again.user == alice.user


def test_someone_without_a_display_name_can_sign_in(connected, visitor):
    assert "Organize my Liked Songs" in text_of(visitor.sign_in("bob"))


def test_tokens_are_encrypted_at_rest(alice, world):
    secrets = [*world.access_tokens, world.grants[0].refresh_token]
    assert Grant.objects.get().refresh_token == secrets[-1]
    assert not SocialToken.objects.exists()
    everything = "".join(map(stored, connection.introspection.table_names()))
    assert not any(secret in everything for secret in secrets)


def test_a_new_secret_key_asks_for_a_new_sign_in(alice, settings):
    user_id, settings.SECRET_KEY = alice.user.pk, "another key" * 5
    assert User.objects.get(pk=user_id).must_reconnect


def test_a_stranger_is_told_of_the_allowlist(connected, visitor):
    assert "User Management" in text_of(visitor.sign_in("stranger"))
    assert not User.objects.exists()


def test_a_lapsed_premium_is_named(connected, visitor):
    fail(connected, "premium")
    assert "needs Spotify Premium" in text_of(visitor.sign_in("alice"))


def test_a_cancelled_consent_offers_another_try(connected, visitor):
    page = text_of(visitor.sign_in(""))
    assert "You cancelled" in page
    assert "Sign in with Spotify" in page


def test_a_wrong_secret_points_to_the_set_up_page(connected, visitor, settings):
    settings.SPOTIFY_CLIENT_SECRET = "not-the-secret"
    assert "does not accept this app’s credentials" in text_of(visitor.sign_in("alice"))


def test_a_callback_that_nobody_started_is_refused(connected, visitor):
    response = visitor.get("/accounts/spotify/login/callback/", code="x", state="y")
    assert "That sign-in has expired" in text_of(response)


def test_a_quota_lockout_at_sign_in_is_remembered(connected, visitor):
    fail(connected, "quota")
    assert "about 14 hours" in text_of(visitor.sign_in("alice"))
    assert "quota is used up" in text_of(visitor.post("/accounts/spotify/login/"))
    assert not connected.traffic.tally.calls_while_blocked


def test_localhost_is_sent_to_the_loopback_address(visitor):
    response = visitor.client.get("/import/?a=1", HTTP_HOST="localhost:8000")
    assert 'href="http://127.0.0.1:8000/import/?a=1"' in text_of(response)


def test_an_expired_grant_asks_to_sign_in_again_and_that_mends_it(alice, world):
    world.skew += oauth.GRANT_SECONDS + 1
    assert "Spotify needs you to sign in again" in alice.organize()
    assert "Spotify needs you to sign in again" in alice.read("/")
    alice.sign_in("alice")
    assert "Save to Spotify" in alice.organize()


def test_a_dead_refresh_token_is_tried_only_once(alice, world):
    world.grants[0].revoked = True
    expire_tokens()
    before = calls(world, "accounts")
    for _ in range(3):
        with pytest.raises(Refused):
            access_token(alice.user.pk)
    assert calls(world, "accounts") == before + 1


def test_refreshing_survives_both_a_kept_and_a_rotated_refresh_token(alice, world):
    tokens = set()
    for _ in range(4):
        expire_tokens()
        tokens.add(access_token(alice.user.pk))
    assert len(tokens) == 4
    assert tokens <= set(world.access_tokens)


@pytest.mark.django_db(transaction=True)
def test_workers_that_find_a_token_expired_together_refresh_it_once(alice, world):
    expire_tokens()
    user_id, together = alice.user.pk, threading.Barrier(6)

    def token(_):
        together.wait()
        try:
            return access_token(user_id)
        finally:
            connection.close()

    with ThreadPoolExecutor(6) as pool:
        assert len(set(pool.map(token, range(6)))) == 1
    assert world.grants[0].refreshes == 1


def test_without_an_app_the_first_page_offers_three_ways_in(visitor):
    assert "owner link" in visitor.read("/")
    page = visitor.open_owner_link().read("/")
    assert all(way in page for way in ('href="/setup/"', 'href="/import/"', 'action="/demo/"'))


def test_only_the_owner_link_opens_the_set_up_page(alice):
    assert alice.get("/setup/").status_code == 403
    assert alice.get("/owner/", token="guess").status_code == 403
    assert "/accounts/spotify/login/callback/" in alice.open_owner_link().read("/setup/")


def test_the_set_up_page_connects_spotify_without_a_restart(connected, owner, settings):
    settings.SPOTIFY_CLIENT_ID = settings.SPOTIFY_CLIENT_SECRET = ""
    assert "Copy it whole" in text_of(owner.post("/setup/", client_id="a b", client_secret="c"))
    owner.post("/setup/", client_id=f" {oauth.CLIENT_ID} ", client_secret=oauth.CLIENT_SECRET)
    assert oauth.CLIENT_SECRET not in stored("accounts_spotifyapp") + owner.read("/setup/")
    assert "Hello, <bdi>Alice" in text_of(owner.sign_in("alice"))


def test_the_owner_keeps_their_library_when_they_connect_spotify(connected, owner):
    owner.upload(demo_collection(30))
    owner.sign_in("alice")
    assert owner.user.is_owner
    assert owner.user.uses_spotify
    assert owner.library.songs.count() == 30


def test_another_person_signing_in_on_the_owners_browser_is_not_the_owner(connected, owner):
    owner.sign_in("alice")
    owner.sign_in("bob")
    assert not owner.user.is_owner


def test_an_owner_who_signed_in_before_opening_the_link_ends_with_one_profile(alice):
    profile = alice.user
    alice.open_owner_link().sign_in("alice")
    assert list(User.objects.all()) == [profile] == [alice.open_owner_link().user]


def test_if_both_profiles_have_songs_neither_is_lost(alice):
    alice.open_owner_link().upload(demo_collection(5))
    assert "already had a profile" in text_of(alice.sign_in("alice"))
    assert alice.open_owner_link().library.songs.count() == 5


@pytest.mark.parametrize(
    ("came_from", "leads_to"),
    [("http://127.0.0.1:8000/history/", "/history/"), ("https://elsewhere.example/history/", "/")],
)
def test_signing_in_again_leads_back_to_the_page_that_asked(alice, came_from, leads_to):
    start = alice.client.post("/accounts/spotify/login/", {"back": ""}, HTTP_REFERER=came_from)
    consent = requests.post(start.url, {"user": "alice"}, allow_redirects=False)
    end = alice.client.get(consent.headers["Location"])
    assert end.url.removeprefix("http://127.0.0.1:8000") == leads_to


def test_the_first_page_drops_the_other_ways_in_once_there_is_a_plan(alice):
    assert "Try the demo" in alice.read("/")
    alice.post("/organize/")
    assert "Try the demo" not in alice.read("/")
