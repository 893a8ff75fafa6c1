"""An audited book on the page, and a position that is set up by hand."""

import re

from playwright.sync_api import expect

from tests.support.browsers import enter
from tests.support.puzzles import BOOK, EASY, random_endings, repeated


def test_findings_are_counted_by_gravity_and_a_misprint_opens_in_the_editor(page, show, service):
    service.wait(show(BOOK, check=True))
    expect(page.get_by_label("Gravest finding").locator(":scope > :visible")).to_have_text(
        ["Broken diagram 1", "Wrong solution 1", "Cook 1"]
    )
    expect(page.locator(".result .key").first).to_have_text(re.compile("Qe6#.*Qh7#|Qh7#.*Qe6#"))
    expect(page.locator(".summary .chosen")).to_have_text("Check")
    page.get_by_role("button", name="Broken diagram").click()
    expect(page.locator(".result")).to_contain_text(["No. 13"])
    page.locator(".notices a").first.click()
    expect(page.get_by_label("FEN")).to_have_value(EASY)
    page.get_by_role("button", name="Solve").click()
    expect(page.locator(".banner")).to_contain_text("White mates in 2")


def test_a_link_to_a_row_under_a_filter_opens_at_that_row(page, service):
    job = service.wait(service.upload(repeated([f"{EASY}\n", *random_endings(1, mate=1)], 1000)))["id"]
    for index, following in ((701, 703), (802, 803)):
        page.goto(f"/#/jobs/{job}/{index}?status=mate")
        expect(page.locator(".record dd").first).to_have_text(re.compile(".+"))
        expect(page.locator(f'.result[data-index="{index - 1 + index % 2}"]')).to_be_in_viewport()
        expect(page.locator(".record")).to_contain_text(f"Index{index}")
        page.get_by_label("Next puzzle").click()
        expect(page).to_have_url(re.compile(f"/{following}\\?"))


def test_a_position_is_set_up_man_by_man(page):
    page.goto("/")
    page.get_by_role("link", name="Set up a position").click()
    page.get_by_role("button", name="Solve").click()
    expect(page.get_by_role("alert")).to_contain_text("king")
    for man, squares in {"White king": "e4 e1", "White rook": "h1 a3 a3", "Black king": "a1"}.items():
        page.get_by_role("button", name=man, exact=True).click()
        for square in squares.split():
            page.locator(f"[data-square={square}]").click()
    page.get_by_label("White O-O").uncheck()
    page.get_by_label("Stipulation").select_option("h#")
    enter(page.get_by_label("Moves"), "3")
    page.reload()
    expect(page.get_by_label("FEN")).to_have_value("8/8/8/8/8/8/8/k3K2R b - - 0 1")
    page.get_by_role("button", name="Solve").click()
    expect(page.locator(".banner")).to_contain_text("h#3 is solved")
