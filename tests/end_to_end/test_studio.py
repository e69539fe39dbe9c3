"""A newcomer's way in without Spotify, and the parts of the studio that need a browser."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import lasso_the_left_half, press
from tests.support.person import calls
from tests.support.processes import serving

expect.set_options(timeout=30_000)


@pytest.fixture
def start(page, env):
    no_app = {"PLAYLISTER_SPOTIFY_CLIENT_ID": "", "PLAYLISTER_SPOTIFY_CLIENT_SECRET": ""}
    with serving(env | no_app) as server:
        page.goto(server.owner_link())
        yield page
        assert "Traceback" not in server.output


def test_the_demo_can_be_shaped_with_controls_and_the_lasso(start, world):
    page = start
    press(page, "Try the demo")
    expect(page.locator(".map .point")).to_have_count(800)
    expect(page.get_by_text("This is the demo")).to_be_visible()
    cards = page.locator(".card")

    page.get_by_text("Adjust the playlists").click()
    page.get_by_role("slider").fill("5")
    place = page.get_by_role("slider").bounding_box()
    expect(cards).to_have_count(5)
    expect(page.locator(".map .point")).to_have_count(800)
    assert page.get_by_role("slider").bounding_box()["y"] == pytest.approx(place["y"], abs=50)
    page.get_by_role("slider").press("ArrowRight")
    expect(cards).to_have_count(6)
    expect(page.get_by_role("slider")).to_be_focused()

    expect(page.locator(".map .point")).to_have_count(800)
    page.get_by_label("Highlight songs").fill("nocturne")
    expect(page.get_by_text("Songs highlighted")).to_be_visible()
    press(page, "Reset")
    page.get_by_label("Colour by").select_option("Energy")
    expect(page.locator(".map .colorbar")).to_be_visible()
    page.get_by_label("Colour by").select_option("")
    lasso_the_left_half(page)
    page.get_by_label("Move to").select_option(label="No playlist: leave out")
    picked = page.locator("[data-picked-name]").inner_text()
    press(page, "Move")
    expect(page.get_by_text(f"Left out {picked}")).to_be_visible()
    press(page, "Undo this edit")
    expect(page.get_by_text("800 songs placed")).to_be_visible()

    for tab in ("Compare", "Library"):
        page.get_by_role("link", name=tab, exact=True).click()
        expect(page.locator(".chart .main-svg").first).to_be_visible()
    assert calls(world) == 0


def test_a_file_goes_in_and_song_links_come_out_on_a_phone(start, library_file):
    page = start
    page.set_viewport_size({"width": 360, "height": 740})

    def fits():
        return page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    page.get_by_role("link", name="Import a file").click()
    page.locator("input[type=file]").set_input_files(library_file)
    press(page, "Import")
    expect(page.get_by_role("heading", name="Found 260 songs")).to_be_visible()
    assert fits()
    press(page, "Organize my Liked Songs")
    page.get_by_role("button", name="Organize again").wait_for()
    assert fits()
    page.locator(".card h2 a").first.click()
    press(page, "Why here?")
    expect(page.locator(".why")).to_contain_text("closest")
    page.get_by_text("Export", exact=True).click()
    assert fits()
    press(page, "Copy song links")
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    links = page.evaluate("navigator.clipboard.readText()").split("\n")
    assert len(links) == page.locator(".songs li").count()
    assert all(link.startswith("https://open.spotify.com/track/") for link in links)
