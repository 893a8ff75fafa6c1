"""Searches that are joined by links. Messages pass whenever a bound moves, or through a thread."""

import random
import threading
from concurrent.futures import ThreadPoolExecutor

import chess
import pytest

from matein import Options, Solver
from matein.engine.mate.verifier import verify
from matein.engine.search.forced.link import Link

TWO_ROOKS = chess.Board("8/8/8/3k4/8/8/8/RR2K3 w - - 0 1")
PUZZLES = [
    TWO_ROOKS,
    chess.Board("8/8/8/3k4/8/8/8/RR2K3 w - - 90 80"),
    chess.Board("8/8/8/3k4/8/8/7p/QR2K3 w - - 0 1"),
    chess.Board("2q1nk1r/4Rp2/1ppp1P2/6Pp/3p1B2/3P3P/PPP1Q3/6K1 w - - 0 1"),
]


def verdict(result):
    keys = sorted(result.keys) if result.all_keys else None
    return result.status, result.mate_in, result.shortest, result.no_mate_within, len(result.line), keys


def solve_together(board, options, count, memory, loss):
    links, over, rng = [Link() for _ in range(count)], threading.Event(), random.Random(0)

    def carry():
        while not over.wait(0.001):
            for sender in links:
                message = sender.outgoing()
                for link in links:
                    if link is not sender and rng.random() >= loss:
                        link.incoming(message)

    def solve(link):
        with Solver(memory) as solver:
            return solver.solve(board, options, link=link)

    with ThreadPoolExecutor(count + 1) as pool:
        carrier = pool.submit(carry)
        try:
            results = list(pool.map(solve, links))
        finally:
            over.set()
        carrier.result()
    return results


@pytest.mark.parametrize(("count", "memory", "loss"), [(2, 2**26, 0), (3, 2**26, 0.5)])
@pytest.mark.parametrize(
    "choices",
    [{}, {"goal": "keys"}, {"threads": 2}, *({"algorithm": name} for name in ("ids", "alphabeta", "dfpn"))],
    ids=str,
)
def test_every_linked_search_has_the_verdict_of_a_lone_one(choices, count, memory, loss):
    options = Options(mate=6, time=60, stockfish="off", **choices)
    with Solver() as solver:
        for board in PUZZLES:
            alone = verdict(solver.solve(board, options))
            assert [verdict(result) for result in solve_together(board, options, count, memory, loss)] == [
                alone
            ] * count


@pytest.mark.parametrize("goal", ["shortest", "keys"])
def test_linked_breadth_first_searches_agree_with_a_lone_search(goal):
    for board in PUZZLES[2:]:
        alone = Solver().solve(board, Options(mate=5, goal=goal))
        results = solve_together(board, Options(mate=5, goal=goal, algorithm="bfs", time=60), 2, 2**27, 0)
        assert [verdict(result) for result in results] == [verdict(alone)] * 2


def solve_hearing(board, messages, **choices):
    """The result, and the search's link."""
    link, waiting = Link(), list(messages)

    def deliver(_):
        while waiting:
            link.incoming(waiting.pop(0))

    return Solver().solve(board, Options(mate=6, stockfish="off", **choices), progress=deliver, link=link), link


def test_a_search_is_spared_what_another_has_found_out():
    first, teller = solve_hearing(TWO_ROOKS, [])
    second, link = solve_hearing(TWO_ROOKS, [teller.outgoing()], certificate=True)
    assert verdict(second) == verdict(first)
    assert link.others_nodes == first.nodes
    assert second.nodes - first.nodes < first.nodes / 4
    assert verify(second.certificate) > 1


def test_a_latecomer_is_told_the_gist_again():
    first, teller = solve_hearing(TWO_ROOKS, [], algorithm="ids")
    teller.outgoing()  # to nobody
    _, latecomer = solve_hearing(TWO_ROOKS, [], nodes=1000)
    teller.incoming(latecomer.outgoing())
    second, _ = solve_hearing(TWO_ROOKS, [teller.outgoing()], algorithm="ids")
    assert verdict(second) == verdict(first)
    assert second.nodes - first.nodes < first.nodes / 2


def test_a_search_under_other_rules_is_not_heard():
    _, teller = solve_hearing(TWO_ROOKS, [], rules="game")
    alone, _ = solve_hearing(TWO_ROOKS, [])
    assert solve_hearing(TWO_ROOKS, [teller.outgoing()])[0].nodes == alone.nodes


def test_a_recorded_message_means_what_it_did():
    """If keys, move codes or entries have changed, raise DIALECT and record it again."""
    message = bytes.fromhex("99c1b615c6fd8588 e5b408e1b918666e 8749000000000000 0000000000000000")
    message += bytes.fromhex("21eb34b61c47db9f 003a000300000058")  # the start is a mate in six, and its key
    alone, _ = solve_hearing(TWO_ROOKS, [], algorithm="ids")
    result, link = solve_hearing(TWO_ROOKS, [message], algorithm="ids")
    assert verdict(result) == verdict(alone)
    assert result.nodes - link.others_nodes < alone.nodes * 0.9
