"""The browser of the page's tests: Chromium or, with BROWSER=firefox, the system's Firefox."""

import contextlib
import os

import pytest
from playwright.sync_api import sync_playwright

from tests.support.programs import find_program

IS_FIREFOX = os.environ.get("BROWSER") == "firefox"
needs_emulation = pytest.mark.skipif(IS_FIREFOX, reason="Playwright cannot emulate this in the system's Firefox")


@contextlib.contextmanager
def open_browser():
    with sync_playwright() as playwright:
        if IS_FIREFOX:
            path, preferences = find_program("firefox-esr", "firefox"), {"ui.prefersReducedMotion": 1}
            yield playwright.firefox.launch(channel="moz-firefox", executable_path=path, firefox_user_prefs=preferences)
        else:
            path = find_program("chromium", "chromium-browser", elsewhere=playwright.chromium.executable_path)
            yield playwright.chromium.launch(executable_path=path)


def enter(field, text):
    """By keys: Firefox takes `fill` for no change."""
    field.press("ControlOrMeta+a")
    field.press("Delete")
    field.press_sequentially(text)
    field.press("Tab")
