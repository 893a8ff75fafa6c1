"""Phones, the dark theme, and working without an outside host."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browsers import needs_emulation
from tests.support.puzzles import EASY

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True}
LIGHT, DARK = "rgb(237, 235, 233)", "rgb(22, 21, 18)"


@needs_emulation
def test_every_view_fits_a_phone_and_takes_taps(new_page, service):
    page = new_page(service, **PHONE)
    job = service.upload(f'[Event "{"long" * 50}"]\n[FEN "{EASY}"]\n\n*\n\n' * 40, name="long" * 50)
    service.wait(job)
    for address, part in {
        "": ".sample svg",
        "search": ".visited",
        "setup": ".palette svg",
        f"jobs/{job}/30": ".movable",
    }.items():
        page.goto(f"/#/{address}")
        page.locator(part).first.wait_for()
        assert page.evaluate("document.documentElement.scrollWidth") == 360
    expect(page.locator(".result[aria-current]")).to_have_attribute("data-index", "30")
    assert page.locator(".board").bounding_box()["width"] == 340
    page.tap("[data-square=a1]")
    page.tap("[data-square=a6]")
    expect(page.locator(".comment")).to_contain_text("1.Ra6! mates in 2")


@needs_emulation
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


def test_the_description_sends_its_example_as_plain_text(page):
    page.goto("/docs")
    upload = page.locator("#operations-jobs-upload_file")
    upload.locator(".opblock-summary-control").click()
    upload.get_by_role("button", name="Try it out").click()
    for kind in ("application/octet-stream", "text/plain"):
        upload.get_by_label("Request content type").select_option(kind)
    upload.get_by_role("button", name="Execute").click()
    expect(upload.locator(".curl-command")).to_contain_text(EASY)


@needs_emulation
def test_a_pawn_is_promoted_by_taps(new_page, service):
    page = new_page(service, **PHONE)
    page.goto(f"/#/jobs/{service.upload('8/5P1k/5K2/8/8/8/8/8 w - - 0 1')}")
    page.tap(".movable[data-square=f7]")
    page.tap("[data-square=f8]")
    page.get_by_role("button", name="Rook").tap()
    expect(page.locator(".comment")).to_contain_text("1.f8=R! mates in 2")


@pytest.mark.parametrize("size", [(360, 740), (740, 360), (844, 390)])
def test_stepping_moves_nothing_and_the_board_and_the_defences_fit(new_page, service, size):
    page = new_page(service, viewport={"width": size[0], "height": size[1]}, has_touch=True)
    page.goto(f"/#/jobs/{service.upload(EASY, tree=True)}")
    page.locator(".movable").first.wait_for()
    page.evaluate("scrollTo(0, 10000)")
    scrolled = page.evaluate("scrollY")
    for ply in range(3):
        page.keyboard.press("ArrowRight")
        expect(page.locator(".sheet button").nth(ply)).to_have_attribute("aria-current", "true")
        assert page.evaluate("scrollY") == scrolled
    assert page.locator(".board").bounding_box()["height"] < size[1]
    assert page.locator(".ahead").bounding_box()["height"] > 200
