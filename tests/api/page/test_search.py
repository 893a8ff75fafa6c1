"""The view of the generic core."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browsers import enter

EXAMPLES = {
    "vacuum": ("Cost 3", ".room", 2),
    "river": ("Cost 11", ".bank:last-child .person", 6),
    "tiles": ("Cost 31", ".tile", 8),
    "graph": ("Cost 418", ".graph .taken", 4),
    "queens": ("Cost 0", ".queens > :not(.attacked)", 8),
    "tictactoe": ("Draw", ".tictactoe .X", 5),
    "connect4": ("X wins in 5", ".connect4 > :not(.numeral)", 42),
    "chess": ("Value", ".scene .square", 64),
}


def open_problem(page, name):
    """With time to spare, so that a busy machine changes no outcome."""
    page.goto(f"/#/search/{name}")
    expect(page.locator(".problems [aria-current]")).to_have_attribute("href", f"#/search/{name}")
    page.get_by_text("Budget and seed").click()
    set_field(page, "Seconds at most", "30")


def set_field(page, label, value):
    enter(page.get_by_label(label), value)


def expect_outcome(page, words):
    expect(page.locator(".outcome:not([aria-busy]) h2")).to_contain_text(words)


def drag_in_maze(page, *cells):
    for number, (x, y) in enumerate(cells):
        page.locator(".maze rect").nth(31 * y + x).hover(force=True)
        if number == 0:
            page.mouse.down()
    page.mouse.up()


def test_every_problem_is_solved_and_drawn(page, service):
    assert {problem["name"] for problem in service.client.get("/v1/problems").json()} == {*EXAMPLES, "grid"}
    for name, (outcome, part, count) in EXAMPLES.items():
        open_problem(page, name)
        expect_outcome(page, outcome)
        expect(page.locator(part)).to_have_count(count)


def test_walls_are_drawn_and_marks_are_dragged(page):
    open_problem(page, "grid")
    page.get_by_role("button", name="Clear").click()
    expect_outcome(page, "Cost 29")
    drag_in_maze(page, (10, 0), (10, 16))
    expect_outcome(page, "No solution")
    expect(page.locator(".maze .visited")).to_have_count(10 * 17)
    drag_in_maze(page, (29, 10), (5, 8))
    expect_outcome(page, "Cost 3")


def test_a_search_plays_and_can_be_wound_back(new_page, service):
    page = new_page(service, reduced_motion="no-preference")
    page.goto("/#/search")
    expect(page.locator(".route")).not_to_have_attribute("points", "")
    page.get_by_label("Step", exact=True).fill("9")
    expect(page.locator(".maze .visited")).to_have_count(10)
    expect(page.locator(".route")).to_have_attribute("points", "")


def test_algorithms_are_compared(page, service):
    open_problem(page, "river")
    page.get_by_role("button", name="Compare all").click()
    expect(page.locator(".chart .chip")).to_have_count(7)
    report = service.client.post("/v1/search", json={"problem": "river", "algorithm": "bfs"}).json()
    row = page.get_by_role("row", name="Breadth-first")
    expect(row).to_contain_text("Cost 11")
    expect(row.locator("[data-measure=nodes]")).to_have_text(str(report["nodes"]))
    set_field(page, "People", "4")
    expect_outcome(page, "No solution")
    expect(page.locator(".chart")).to_have_count(0)


@pytest.mark.parametrize(
    ("start", "words"), [("1 2 x", "start, entry 3 must be a whole number"), ("1 1 2 3", "each number from 0")]
)
def test_a_bad_parameter_is_explained(page, start, words):
    open_problem(page, "tiles")
    set_field(page, "Start", start)
    expect(page.get_by_role("alert")).to_contain_text(words)


def test_a_bounded_search_claims_no_more_than_its_bound(page):
    open_problem(page, "chess")
    set_field(page, "FEN", "8/8/8/4k3/8/8/8/KQ6 w")
    page.get_by_label("Algorithm").select_option("ids")
    expect_outcome(page, "No win within 3 moves for White")


def test_a_finished_game_names_the_winner_and_the_side_to_move(page):
    page.goto("/#/search/tictactoe?position=XXX/OO./...")
    expect_outcome(page, "X has won")
    expect(page.locator(".outcome")).to_contain_text("To moveO")
    expect(page.locator(".outcome .mark")).not_to_have_text("✓")
    expect(page.locator(".scene .numeral")).to_have_text(["6", "7", "8", "9"])


def test_every_example_is_answered_by_every_algorithm(page, service):
    """Nodes, and not seconds, end those that cannot finish. Memory ends none."""
    for problem in service.client.get("/v1/problems").json():
        page.goto(f"/#/search/{problem['name']}?time=30&nodes=600000")
        expect(page.locator(".problems [aria-current]")).to_have_attribute("href", f"#/search/{problem['name']}")
        page.get_by_role("button", name="Compare all").click()
        expect(page.locator(".chart .chip")).to_have_count(len(problem["algorithms"]))
        expect(page.locator(".chart")).not_to_contain_text(re.compile("Memory|Stopped|Time ran"))
        if problem["name"] == "tiles":
            for name in ("Breadth-first", "Depth-first", "Uniform cost"):
                expect(page.get_by_role("row", name=name)).to_contain_text("Cost")


def test_an_instance_is_typed_freely_and_outlives_a_reload_and_a_visit_elsewhere(page):
    open_problem(page, "tiles")
    set_field(page, "Start", "123456708")
    expect_outcome(page, "Cost 1")
    page.get_by_role("link", name="Graph").click()
    set_field(page, "Edges", '[["A"]]')
    expect(page.get_by_role("alert")).to_contain_text("edges, entry 1 is incomplete. JSON, such as")
    set_field(page, "Edges", '[["A", "B"], ["B", "C"]]')
    page.reload()
    expect_outcome(page, "Cost 2")
    expect(page.locator(".graph .node")).to_have_count(3)
    page.evaluate("history.back()")
    expect_outcome(page, "Cost 1")


def test_the_empty_connect_four_board_gets_a_move_though_time_runs_out(page):
    page.goto("/#/search/connect4")
    set_field(page, "Moves", "")
    expect_outcome(page, "Time ran out")
    expect(page.locator(".outcome")).to_contain_text("Likeliest move")


def test_a_comparison_uses_no_setting_that_is_out_of_sight(page):
    page.goto("/#/search/tictactoe?algorithm=mcts&depth=1&time=30&playouts=10")
    page.get_by_role("button", name="Compare all").click()
    expect(page.get_by_role("row", name="Alpha-beta Draw")).to_be_visible()
