"""Headless Chromium."""

import re
import shutil

import pytest

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


@pytest.fixture
def page():
    """A small page, since it is drawn without a GPU. A request to another host is stopped, and fails the test."""
    if not (chromium := shutil.which("chromium")):
        pytest.skip("chromium is not on PATH")
    faults = []

    def stop(route):
        faults.append(route.request.url)
        route.abort()

    with pytest.importorskip("playwright.sync_api").sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=chromium, args=[*QUIET, "--enable-unsafe-swiftshader"])
        page = browser.new_page(viewport={"width": 800, "height": 640}, device_scale_factor=0.5)
        page.set_default_timeout(90_000)
        page.route(re.compile(r"^https?://(?!127\.0\.0\.1:)"), stop)
        page.on("pageerror", faults.append)
        # Drawing at full rate would take both cores.
        page.add_init_script("window.requestAnimationFrame = f => setTimeout(() => f(performance.now()), 250)")
        page.add_init_script("window.cancelAnimationFrame = clearTimeout")
        yield page
        browser.close()
    assert not faults
