"""Chromium, kept from calling home."""

import shutil
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
]


def find_chromium():
    return next(
        filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None
    )


@contextmanager
def open_page(**options):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=FLAGS)
        page = browser.new_context(
            **{"viewport": {"width": 1280, "height": 900}} | options
        ).new_page()
        page.set_default_timeout(60_000)
        try:
            yield page
        finally:
            browser.close()


def press(page, label):
    page.get_by_role("button", name=label, exact=True).first.click()


def sign_in(page, url, name="alice"):
    page.goto(url)
    press(page, "Sign in with Spotify")
    press(page, f"Continue as {name}")


def lasso_the_left_half(page):
    press(page, "Lasso")
    plot = page.locator(".map .plot")
    plot.scroll_into_view_if_needed()
    box = plot.bounding_box()
    corners = [(0.03, 0.03), (0.5, 0.03), (0.5, 0.97), (0.03, 0.97)]
    points = [(box["x"] + x * box["width"], box["y"] + y * box["height"]) for x, y in corners]
    page.mouse.move(*points[0])
    page.mouse.down()
    for point in points[1:]:
        page.mouse.move(*point, steps=5)
    page.mouse.up()
