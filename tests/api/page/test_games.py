"""A file of games, from the form to its puzzles."""

import re
from importlib.resources import files

from playwright.sync_api import expect

MISSED = '[Event "A missed mate"]\n\n1. f3 e5 2. g4 Nc6 3. e3 Qh4+ 4. Ke2 *\n\n'
GAMES = MISSED + files("matein.puzzles").joinpath("games.pgn").read_text()


def test_games_are_mined_stepped_through_and_downloaded(page):
    page.goto("/")
    page.get_by_label("FEN or PGN").fill(GAMES)
    page.get_by_role("button", name="Solve", exact=True).click()
    expect(page.locator(".summary")).to_contain_text("5 games in")
    expect(page.locator(".result")).to_have_count(5)
    page.locator(".result").first.click()
    expect(page.locator(".banner")).to_contain_text("1 forced mate, 1 missed")
    expect(page.locator(".comment")).to_contain_text("Black mates in 1: 2…Qh4#. 2…Nc6 missed it")
    page.keyboard.press("ArrowRight")
    expect(page.locator(".sheet [aria-current]")).to_have_text("Nc6?")
    expect(page.locator(".picture desc")).to_contain_text(". . n . . . . .")

    page.get_by_label("Next game").click()
    expect(page.locator(".record h2")).to_contain_text("Lasker")
    page.keyboard.press("End")
    page.keyboard.press("ArrowUp")
    expect(page.locator(".comment")).to_contain_text("White mates in 1")

    page.get_by_label("Outcome").select_option("missed")
    for name, mark in (("Puzzles", "[FEN "), ("Worksheet", "<figure>")):
        expect(page.get_by_role("link", name=name)).to_have_attribute("href", re.compile("outcome=missed"))
        with page.expect_download() as download:
            page.get_by_role("link", name=name).click()
        assert download.value.path().read_text().count(mark) == 2


def test_only_games_that_state_no_mate_are_mined_unasked(service):
    stated = '[Stipulation "#1"]\n\n1. f3 e5 2. g4 *\n'
    uploads = [(GAMES, {}), (GAMES, {"check": True}), (stated, {})]
    kinds = [service.job(service.upload(content, task="auto", **options))["kind"] for content, options in uploads]
    assert kinds == ["games", "puzzles", "puzzles"]
