# cython: infer_types=True
"""Writes out the proof of a mate, for `verifier` to check."""

from typing import Any

import cython
from cython.cimports.matein.engine.mate.stipulations.chess_game import ChessGame
from cython.cimports.matein.engine.search.forced.driver import Driver
from cython.cimports.matein.engine.search.game import MAX_MOVES, NO_MOVE, REFUTED, Move

from matein.engine.mate.board.history import earlier_fens
from matein.engine.mate.problem import Problem
from matein.engine.mate.result import Notice, Result
from matein.engine.mate.verifier import FORMAT
from matein.engine.search.forced.driver import Undecided

MAX_POSITIONS = 1_000_000
QUICK_LENGTH = cython.declare(cython.int, 2)


class ProofTooLarge(Exception):
    pass


def certify(probe: Any, problem: Problem, result: Result, max_positions: int = MAX_POSITIONS) -> dict[str, Any] | None:
    """The certificate of a result's mate. If it cannot be had, the result gets a warning that says why.

    Help play needs no probe, as one line proves it.
    """
    assert result.mate_in is not None
    if probe is None:
        return claim(problem, result) | {"line": result.line_uci}
    certifier = Certifier(probe, max_positions)
    try:
        root = certifier.root(problem.board.parse_uci(result.line_uci[0]), result.mate_in)
    except ProofTooLarge:
        result.warnings.append(Notice("no_certificate", f"the proof has more than {max_positions:,} positions"))
        return None
    except Undecided:
        result.warnings.append(Notice("no_certificate", "the budget ran out before the proof was written"))
        return None
    return claim(problem, result) | {"root": root, "nodes": certifier.nodes}


def claim(problem: Problem, result: Result) -> dict[str, Any]:
    """A direct mate keeps to version 1, which more verifiers read."""
    kind = problem.stipulation.kind
    return {
        "format": FORMAT,
        **({"version": 1} if kind == "#" else {"version": 2, "kind": kind}),
        "fen": result.fen,
        "chess960": result.chess960,
        "rules": result.rules,
        "history": earlier_fens(problem.board) if result.rules == "game" else [],
        "mate_in": result.mate_in,
    }


class Certifier:
    """Walks the proof once. Equal nodes are stored once, and a position that recurs is not walked again.

    `answers` are a defence, the index of the node that answers it, the next defence, and so on.
    """

    def __init__(self, probe: Driver, max_positions: int) -> None:
        self.probe, self.game = probe, cython.cast(ChessGame, probe.game)
        self.room = max_positions
        self.nodes: list[dict[str, Any]] = []
        self.indexes: dict[Any, int] = {}
        self.attacked: dict[int, Any] = {}
        self.defended: dict[int, Any] = {}
        self.names: dict[int, str] = {}

    def root(self, move: Move, mate_in: int) -> int:
        """The proof starts with the result's own key."""
        if mate_in < 0:
            return self.store(NO_MOVE, self.defend(-mate_in)[0])
        self.game.play(move)
        answers, _ = self.defend(mate_in - 1)
        self.game.undo()
        return self.store(move, answers)

    def attack(self, length: cython.int) -> tuple[Any, ...]:
        """The index of a node that mates from here within `length`, and the length that it needs."""
        key = self.game.key(length)
        known = self.attacked.get(key)
        if known is not None and known[1] <= length:
            return known
        if self.game.defender_ends and self.probe.ask(0, True) == 0:
            return self.store(NO_MOVE, ()), 0
        proved = cython.declare(cython.int)
        move = self.choose(length, cython.address(proved))
        if proved == 1 and not self.game.defender_ends:
            return self.store(move, ()), 1
        self.game.play(move)
        answers, rest = self.defend(proved - 1)
        self.game.undo()
        known = self.attacked[key] = self.store(move, answers), rest + 1
        return known

    def choose(self, length: cython.int, proved: cython.pointer[cython.int]) -> Move:
        """A winning move with little left to show: a quick mate, a way into the proof so far, or the table's move."""
        proved[0] = self.probe.shortest(min(length, QUICK_LENGTH), True)
        if proved[0] == 1:
            return self.probe.prover.best
        quick = self.probe.prover.best
        moves = cython.declare(Move[MAX_MOVES])
        for index in range(self.game.moves(moves)):
            self.game.play(moves[index])
            known = self.defended.get(self.game.key(length - 1))
            self.game.undo()
            if known is not None and known[1] < length:
                proved[0] = length
                return moves[index]
        if proved[0] != REFUTED:
            return quick
        proved[0] = self.probe.ask(length, True)
        assert proved[0] != REFUTED, "the mate to be certified does not hold"
        return self.probe.prover.best

    def defend(self, length: cython.int) -> tuple[Any, ...]:
        """The answers to every defence, and the length that the longest needs."""
        key = self.game.key(length)
        known = self.defended.get(key)
        if known is not None and known[1] <= length:
            return known
        moves = cython.declare(Move[MAX_MOVES])
        count = self.game.moves(moves)
        self.room -= count
        if self.room < 0:
            raise ProofTooLarge
        answers: list[Any] = []
        longest: cython.int = 0
        for index in range(count):
            self.game.play(moves[index])
            node, needed = self.attack(length)
            self.game.undo()
            answers += (self.name(moves[index]), node)
            longest = max(longest, needed)
        known = self.defended[key] = tuple(answers), longest
        return known

    def store(self, move: Move, answers: tuple[Any, ...]) -> cython.int:
        name = self.name(move) if move != NO_MOVE else None
        index = self.indexes.setdefault((name, answers), len(self.nodes))
        if index == len(self.nodes):
            node: dict[str, Any] = {"move": name} if name else {}
            if answers:
                node["defences"] = dict(zip(answers[::2], answers[1::2], strict=True))
            self.nodes.append(node)
        return index

    def name(self, move: Move) -> str:
        name = self.names.get(move)
        if name is None:
            name = self.names[move] = self.game.uci(move)
        return name
