"""The routes that draw boards and list moves."""

from xml.etree import ElementTree

import chess
import pytest

from tests.support.puzzles import EASY

NAMES = {"": "http://www.w3.org/2000/svg"}


def picture(reply):
    """The position as text, where the arrows begin, and the square at the top left."""
    assert reply.headers["Content-Type"] == "image/svg+xml"
    root = ElementTree.fromstring(reply.content)
    tails = [(float(line.get("x1")), float(line.get("y1"))) for line in root.findall("line", NAMES)]
    return root.find("desc/pre", NAMES).text, tails, root.find("rect[@x='0'][@y='0']", NAMES).get("class")[-2:]


def test_any_position_is_drawn(service):
    reply = service.client.get("/v1/board.svg", params={"fen": EASY, "moves": "a1a6", "arrows": "b7a6:red"})
    assert picture(reply) == (str(chess.Board("kbK5/pp6/RP6/8/8/8/8/8 b - - 1 1")), [(67.5, 67.5)], "a8")


def test_a_result_is_drawn_from_the_side_that_mates(service):
    fen = "r7/8/8/8/8/6k1/8/7K w - - 0 1"
    job = service.wait(service.upload(f"{fen}\nno position\n"))["id"]
    reply = service.client.get(f"/v1/jobs/{job}/results/1/board.svg")
    assert picture(reply) == (str(chess.Board(fen)), [(22.5, 22.5)], "h1")
    assert service.client.get(f"/v1/jobs/{job}/results/1/board.svg?ply=3").status_code == 422
    assert service.client.get(f"/v1/jobs/{job}/results/2/board.svg").status_code == 404


def test_the_legal_moves_are_listed(service):
    position = service.client.get("/v1/position", params={"fen": EASY, "moves": ["a1a6", "b7a6"]}).json()
    assert {move["san"] for move in position["moves"]} == {"b7#", "bxa7", "Kd7", "Kd8"}


@pytest.mark.parametrize(
    ("route", "query", "code"),
    [
        ("board.svg", {"fen": "kbK5"}, "invalid_request"),
        ("board.svg", {"fen": EASY, "arrows": "a1a6:<script>"}, "invalid_request"),
        ("board.svg", {"fen": EASY, "moves": "a1b2"}, "illegal_move"),
        ("position", {"fen": EASY, "moves": ["a1a7", "0000"]}, "illegal_move"),
        ("position", {"fen": "8/8/8/8/8/8/8/K7 w - - 0 1"}, "missing_king"),
    ],
)
def test_a_bad_request_is_named(service, route, query, code):
    reply = service.client.get(f"/v1/{route}", params=query)
    assert (reply.status_code, reply.json()["code"]) == (422, code)
