"""Sign in, organise, look, save and undo: in Chromium, through real worker processes."""

import copy
from collections import Counter

from playwright.sync_api import expect

from tests.support.browser import press, sign_in
from tests.support.person import calls, fail
from tests.support.processes import serving, wait_for


def address(env):
    return f"http://127.0.0.1:{env['PLAYLISTER_PORT']}"


def heading(page, text):
    page.get_by_role("heading", name=text, exact=True).wait_for(timeout=120_000)


def new_playlists(world, before):
    return [
        world.playlists[key] for key in world.users["alice"].follows if key and key not in before
    ]


def holds_each_liked_recording_once(world, playlists):
    songs = {song.uri: song for song in world.catalogue.songs.values()}
    liked = {songs[e.uri].isrc for e in world.users["alice"].likes if e.uri in songs}
    saved = Counter(songs[entry.uri].isrc for playlist in playlists for entry in playlist.entries)
    assert saved == Counter(liked)
    return len(liked) > 200


def main_job(page, world, url):
    own, user = copy.deepcopy(world.playlists), copy.deepcopy(world.users["alice"])
    sign_in(page, url)
    press(page, "Organize my Liked Songs")
    expect(page.get_by_role("button", name="Cancel")).to_be_visible()
    plan_url = page.url
    page.goto("about:blank")  # as good as closing the tab
    wait_for(lambda: calls(world, "spotify GET /me/playlists"))
    page.goto(plan_url)
    page.get_by_role("button", name="Save to Spotify").wait_for()
    page.set_viewport_size({"width": 390, "height": 700})
    expect(page.get_by_role("button", name="Save to Spotify")).to_be_in_viewport()
    page.set_viewport_size({"width": 1280, "height": 900})

    cards = page.locator(".card")
    expect(page.locator(".card svg.radar")).to_have_count(cards.count())
    expect(page.locator(".map .point")).to_have_count(268, timeout=30_000)
    assert cards.first.locator(".art img").count() == 4
    cards.first.locator("summary").click()
    assert "open.spotify.com/track/" in cards.first.locator("li a").first.get_attribute("href")
    count = cards.count()

    fail(world, "drop", applied=True, method="POST", route="/me/playlists", nth=2)
    fail(world, "status", applied=True, method="POST", route="/playlists/{id}/items", nth=2)
    page.get_by_role("button", name="Save to Spotify").dblclick()
    heading(page, "Saved to Spotify")
    made = new_playlists(world, own)
    assert len(made) == count
    assert holds_each_liked_recording_once(world, made)
    assert not any(playlist.public for playlist in made)
    for playlist in made:
        link = page.get_by_role("link", name=playlist.name, exact=True)
        expect(link).to_have_attribute("href", f"https://open.spotify.com/playlist/{playlist.id}")
    assert {key: world.playlists[key] for key in own} == own
    assert world.users["alice"].likes == user.likes

    press(page, "Undo")
    heading(page, "Undone")
    assert world.users["alice"] == user


def test_the_main_job_on_sqlite(page, world, env):
    with serving(env) as server:
        server.owner_link()
        main_job(page, world, address(env))
        assert "Traceback" not in server.output


def test_a_save_survives_everything_being_killed_in_the_middle_of_a_write(page, world, env):
    own = set(world.playlists)
    fault = fail(
        world, "hang", seconds=5, applied=True, method="POST", route="/me/playlists", nth=2
    )
    with serving(env) as server:
        server.owner_link()
        sign_in(page, address(env))
        press(page, "Organize my Liked Songs")
        press(page, "Save to Spotify")
        wait_for(lambda: fault.fired)
        server.popen.kill()
        expect(page.get_by_text("Playlister is not answering")).to_be_visible()
    with serving(env):
        heading(page, "Saved to Spotify")
    assert holds_each_liked_recording_once(world, new_playlists(world, own))
    assert all(playlist.entries for playlist in new_playlists(world, own))
