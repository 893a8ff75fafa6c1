"""One result on the board: stepping through it, and playing other moves."""

import re

import chess
import pytest
from playwright.sync_api import expect

from tests.support.puzzles import EASY, ENDLESS

FOOLS_MATE = "rnbqkbnr/pppp1ppp/8/4p3/6P1/5P2/PPPPP2P/RNBQKBNR b KQkq - 0 2"
UNDERPROMOTION = "8/5P1k/5K2/8/8/8/8/8 w - - 0 1"
ROOK_ENDING = "4k3/8/4K3/8/8/8/8/R7 w - - 0 1"


@pytest.fixture(scope="module")
def page(window, service):
    """One for all these tests, since a job's view keeps nothing from the one before."""
    with window(service) as shared:
        yield shared


def expect_position(page, fen, moves=""):
    board = chess.Board(fen)
    for move in moves.split():
        board.push_san(move)
    expect(page.locator(".board")).to_have_attribute("data-fen", board.fen())
    expect(page.locator(".picture desc")).to_have_text(str(board))


def square(page, name):
    return page.locator(f"[data-square={name}]")


def type_move(page, move):
    page.get_by_label("Type a move").fill(move)
    page.keyboard.press("Enter")


def choice(page, name):
    return page.locator(".choices").get_by_role("button", name=name, exact=True)


def test_the_board_is_turned_to_the_solver_and_shows_the_key(page, show):
    show(FOOLS_MATE)
    expect(page.locator(".banner")).to_contain_text("Black mates in 1")
    expect(page.locator(".squares > :first-child")).to_have_attribute("data-square", "h1")
    assert [page.locator("line.arrow").get_attribute(name) for name in ("x1", "y1")] == ["202.5", "337.5"]  # d8
    page.keyboard.press("f")
    expect(page.locator(".squares > :first-child")).to_have_attribute("data-square", "a8")


def test_line_and_variations_by_keyboard(page, show):
    show(EASY)
    expect(choice(page, "Ra5?")).to_be_visible()
    page.keyboard.press("ArrowRight")
    expect_position(page, EASY, "Ra6")
    expect(page.locator(".comment")).to_have_text("1.Ra6! mates in 2, by zugzwang.")
    for _ in range(7):
        if choice(page, "bxa6").get_attribute("aria-current"):
            break
        page.keyboard.press("ArrowDown")
    page.keyboard.press("End")
    expect_position(page, EASY, "Ra6 bxa6 b7#")
    page.keyboard.press("ArrowLeft")
    expect_position(page, EASY, "Ra6 bxa6")
    page.keyboard.press("Home")
    expect_position(page, EASY)


def test_tries_and_set_play_by_mouse(page, show):
    show(EASY)
    choice(page, "Ra5?").click()
    expect(page.locator(".comment")).to_have_text("1.Ra5? is refuted by 1…a6!")
    page.get_by_label("Next move (→)").click()
    expect_position(page, EASY, "Ra5 a6")
    page.get_by_label("Back to the start").click()
    choice(page, "Set play").click()
    choice(page, "Bc7").click()
    page.locator(".sheet").get_by_text("Rxa7#").click()
    expect_position(page, EASY, "-- Bc7 Rxa7#")


def test_a_wrong_move_is_refuted(page, show, service):
    show(EASY)
    expect_position(page, EASY)
    square(page, "a1").click()
    expect(page.locator(".squares .target")).to_have_count(13)
    square(page, "a4").click()
    expect(page.locator(".comment")).to_contain_text("1.Ra4? is")
    page.keyboard.press("ArrowRight")
    expect(page.locator(".board")).to_have_attribute("data-fen", re.compile("/R7/8/8/8 w "))
    escaped = {"fen": page.locator(".board").get_attribute("data-fen"), "mate": 1}
    assert service.client.post("/v1/solve", json=escaped).json()["status"] == "no_mate"


def test_a_dragged_defence_is_mated(page, show):
    show(EASY)
    choice(page, "Ra6!").click()
    expect_position(page, EASY, "Ra6")
    square(page, "b7").drag_to(square(page, "h3"))
    expect(page.locator(".squares .selected")).to_have_count(0)
    square(page, "b7").drag_to(square(page, "a6"))
    expect(page.locator(".comment")).to_have_text("After 1…bxa6, White mates in 1.")
    expect(choice(page, "b7#")).to_be_visible()


@pytest.mark.parametrize(
    ("fen", "move", "comment"),
    [
        (ROOK_ENDING, "ra2", "1.Ra2? is too slow: it mates in 3, not in 1."),
        (ROOK_ENDING, "a1a8", "1.Ra8# Checkmate."),
        ("7k/8/6K1/8/8/8/8/5Q2 w - - 0 1", "1. Qf7", "1.Qf7? Stalemate."),
        ("r6k/8/6K1/8/8/8/8/1Q6 w - - 0 1", "Qb8+", "1.Qb8+? is refuted by 1…Rxb8!"),
        ("7k/8/6K1/8/8/8/8/R7 b - - 0 1", "Kg8", "After 1…Kg8, White mates in 1."),
    ],
)
def test_a_typed_move_is_judged(page, show, fen, move, comment):
    show(fen, time=5)
    type_move(page, move)
    expect(page.locator(".comment")).to_have_text(comment)


def test_a_draw_by_repetition_counts_against_a_played_move(page, show):
    show('[FEN "3k4/8/4K3/8/8/8/R7/8 w - - 0 1"]\n\n1. Ra1 Ke8 2. Ra2 Kd8 3. Ra1 Ke8 *', position="end")
    type_move(page, "Ra2")
    expect(page.locator(".comment")).to_have_text(re.compile(r"4\.Ra2\? (is refuted by 4…Kd8|does not mate in time)"))


@pytest.mark.parametrize(
    ("fen", "stipulation", "good", "comment", "bad"),
    [
        ("8/8/7r/5B2/8/8/3qk1K1/7Q w", "s#2", "Qf1", "After 1.Qf1+!, White needs 1 more move.", "Qg1"),
        ("8/N6r/6K1/8/6k1/8/8/4R3 b", "h#2", "Kh4", "After 1…Kh4, White needs 2 more moves.", "Rxa7"),
    ],
)
def test_other_stipulations_are_played_on_the_board(page, show, fen, stipulation, good, comment, bad):
    show(f'{fen} - - Stipulation "{stipulation}";')
    expect(page.locator(".banner")).to_contain_text(f"{stipulation} is solved")
    type_move(page, good)
    expect(page.locator(".comment")).to_have_text(comment)
    page.get_by_label("Previous move").click()
    type_move(page, bad)
    expect(page.locator(".comment")).to_contain_text(re.compile("is refuted by|leaves no solution"))


def test_no_move_is_refuted_while_the_puzzle_is_undecided(page, show):
    show(ENDLESS, nodes=2000)
    type_move(page, "e4")
    expect(page.locator(".comment")).to_have_text(re.compile(r"After 1\.e4, White has no mate within .* may exist\."))


def test_a_draw_by_the_clock_is_named(page, show):
    show("kbK5/pp6/1P6/8/8/8/8/R7 w - - 98 80", mate=2)
    type_move(page, "Ra6")
    expect(page.locator(".comment")).to_contain_text("Black can claim the fifty-move draw")


def test_an_illegal_move_is_named(page, show):
    show(EASY)
    type_move(page, "Rb2")
    expect(page.locator(".panel .error")).to_contain_text("“Rb2” is not a legal move")


def test_promotion_asks_for_the_piece(page, show):
    show(UNDERPROMOTION)
    expect_position(page, UNDERPROMOTION)
    square(page, "f7").drag_to(square(page, "f8"))
    page.get_by_role("button", name="Rook").click()
    expect_position(page, UNDERPROMOTION, "f8=R")


def test_chess960_castling_can_be_played(page, show):
    show('[Variant "Chess960"]\n[FEN "2rkr3/2p1p3/8/8/8/8/8/RK6 w Q - 0 1"]\n\n*')
    expect(page.locator(".board")).to_have_attribute("data-fen", re.compile("RK6"))
    square(page, "b1").drag_to(square(page, "a1"))
    expect(page.locator(".comment")).to_have_text("1.O-O-O# Checkmate.")


@pytest.mark.parametrize(
    ("content", "options", "words"),
    [
        (EASY, {"mate": 1}, "White has no mate within 1 move"),
        (ENDLESS, {"time": 0.05}, "No mate was found or ruled out"),
        ("8/8/8/8/8/8/8/K7 w - - 0 1", {}, "each side needs a king"),
    ],
)
def test_other_verdicts_are_explained(page, show, content, options, words):
    show(content, **options)
    expect(page.locator(".banner")).to_contain_text(words)
    expect(page.locator(".board use").first).to_be_visible()
    expect(page.locator(".board .arrow")).to_have_count(0)


def test_a_bound_stays_a_bound_when_the_variations_are_found(page, show):
    show("kBb5/PpPp1p1p/1p1P1P1P/1P3PpK/8/8/8/6R1 w - g6 0 1", goal="any", mate=40)
    expect(page.locator(".banner")).to_contain_text("A shorter mate may exist")
    expect(page.locator(".more .spinner")).to_have_count(0)
    page.keyboard.press("ArrowRight")
    expect(page.locator(".comment")).to_have_text(re.compile(r"mates in (16[.,]|\d+ or less)"))


def test_the_keys_work_after_a_typed_move_and_escape_takes_back_a_promotion(page, show):
    show(UNDERPROMOTION)
    page.locator(".movable").first.wait_for()
    type_move(page, "Ke6")
    expect_position(page, UNDERPROMOTION, "Ke6")
    page.keyboard.press("ArrowLeft")
    expect_position(page, UNDERPROMOTION)
    square(page, "f7").click()
    square(page, "f8").click()
    expect(page.locator(".promotion")).to_be_visible()
    page.keyboard.press("Escape")
    expect(page.locator(".promotion")).to_be_hidden()
