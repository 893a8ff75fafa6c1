"""Phones, the dark theme, and working without an outside host."""

import re

from playwright.sync_api import expect

from tests.support.puzzles import EASY

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True}
LIGHT, DARK = "rgb(237, 235, 233)", "rgb(22, 21, 18)"


def test_every_view_fits_a_phone_and_takes_taps(new_page, service):
    page = new_page(service, **PHONE)
    job = service.upload(f'[Event "{"long" * 50}"]\n[FEN "{EASY}"]\n\n*\n\n' * 40, name="long" * 50)
    service.wait(job)
    for address, part in {"": ".sample svg", "search": ".visited", f"jobs/{job}/30": ".movable"}.items():
        page.goto(f"/#/{address}")
        page.locator(part).first.wait_for()
        assert page.evaluate("document.documentElement.scrollWidth") == 360
    expect(page.locator(".result[aria-current]")).to_have_attribute("data-index", "30")
    assert page.locator(".board").bounding_box()["width"] == 340
    page.tap("[data-square=a1]")
    page.tap("[data-square=a6]")
    expect(page.locator(".comment")).to_contain_text("1.Ra6! mates in 2")


def test_the_theme_follows_the_system_until_it_is_switched(new_page, service):
    page = new_page(service, color_scheme="dark")
    page.goto("/#/nowhere")
    expect(page.get_by_role("alert")).to_have_text("There is no page at this address.")
    expect(page.locator("body")).to_have_css("background-color", DARK)
    page.get_by_label("Switch between light and dark").click()
    page.reload()
    expect(page.locator("body")).to_have_css("background-color", LIGHT)


def test_the_api_description_needs_no_outside_host(page):
    page.goto("/docs")
    expect(page.locator(".swagger-ui").first).to_contain_text(re.compile("/v1/.?board.svg"))
