# cython: infer_types=True
"""Builds the whole solution: keys, threats, defences, tries and set play."""

from operator import itemgetter
from typing import Any

import chess
import cython
from cython.cimports.matein.engine.mate.inquiry import Inquiry
from cython.cimports.matein.engine.mate.position import PASS, new_move
from cython.cimports.matein.engine.search.game import MAX_MOVES, NO_MOVE, REFUTED, Move

from matein.engine.mate.inquiry import TooLarge
from matein.engine.mate.result import Result
from matein.engine.search.forced.driver import Driver, Undecided

MAX_TREE_MOVES = 20_000
by_name = itemgetter("san")


def build_tree(
    probe: Driver, board: chess.Board, result: Result, bound: int | None, max_moves: int = MAX_TREE_MOVES
) -> dict[str, Any] | None:
    """A `tree_types.Tree` for the mate within `bound`, or else the result's. None if there is neither length."""
    length = bound or result.mate_in
    if length is None:
        return None
    attacker = chess.COLOR_NAMES[board.turn == (length > 0)]
    tree: dict[str, Any] = {"mate_in": length, "attacker": attacker, "cut": None}
    tree |= {"keys": [], "tries": [], "set_play": [], "variations": []}
    if result.mate_in and result.mate_in > 0:  # what stands if the budget allows no more
        key = {"san": result.line[0], "uci": result.line_uci[0], "mate_in": result.mate_in}
        tree["keys"] = [key | {"cut": True} if result.mate_in > 1 else key]
    try:
        if length > 0:
            Explorer(probe).fill(tree, length, max_moves)
        elif result.mate_in:
            Explorer(probe).fill_defences(tree, -length, max_moves)
    except TooLarge:
        tree["cut"] = "size"
    except Undecided:
        tree["cut"] = "budget"
    return tree


class Explorer(Inquiry):
    """`length` is the number of moves that the attacker has left; `depth` is how many of them show their play.

    A tree is built again for each depth, so that a cut leaves it complete to the depth before.
    """

    def __init__(self, probe: Driver) -> None:
        super().__init__(probe)
        self.winners: dict[tuple[int, int], list[int]] = {}

    def fill(self, tree: dict[str, Any], length: int, max_moves: int) -> None:
        self.room = max_moves
        keys = [(move, self.length_of(move, length)) for move in self.winning_moves(length)]
        tree["keys"] = self.first_moves([(move, mate_in, NO_MOVE) for move, mate_in in keys], 0)
        tries = self.find_tries(length, {move for move, _ in keys})
        for depth in range(length):
            self.room = max_moves
            self.parries_only = False
            tree["keys"] = self.first_moves([(move, mate_in, NO_MOVE) for move, mate_in in keys], depth)
            self.parries_only = True
            tree["tries"] = self.first_moves(tries, depth)
            if depth > 0 and not self.game.in_check():
                self.game.play(new_move(0, 0, PASS))
                tree["set_play"] = self.variations(length - 1, depth - 1, [], 0, NO_MOVE)
                self.game.undo()

    def fill_defences(self, tree: dict[str, Any], length: int, max_moves: int) -> None:
        for depth in range(length):
            self.room = max_moves
            tree["variations"] = self.variations(length, depth, [], 0, NO_MOVE)

    def length_of(self, key: int, bound: int) -> int:
        """The shortest mate that starts with a key."""
        length = 1
        while length < bound and self.loses_after(key, length - 1) == REFUTED:
            length += 1
        return length

    def find_tries(self, length: int, keys: set[int]) -> list[tuple[int, int, int]]:
        moves = cython.declare(Move[MAX_MOVES])
        tries = []
        for index in range(self.game.moves(moves)):
            if moves[index] not in keys:
                self.game.play(moves[index])
                refutation = self.only_defence(length - 1)
                self.game.undo()
                if refutation != NO_MOVE:
                    tries.append((moves[index], length, refutation))
        return tries

    def only_defence(self, length: cython.int) -> Move:
        """The defence that avoids mate within `length`, if there is just one."""
        moves = cython.declare(Move[MAX_MOVES])
        found: Move = NO_MOVE
        for index in range(self.game.defences(length, moves)):
            self.game.play(moves[index])
            escapes = self.wins(length) == REFUTED
            self.game.undo()
            if escapes:
                if found != NO_MOVE:
                    return NO_MOVE
                found = moves[index]
        return found

    def first_moves(self, moves: list[tuple[int, int, int]], depth: int) -> list[Any]:
        """The keys or tries, each given as its move, length and refutation."""
        return sorted([self.attack(move, length, depth, refutation) for move, length, refutation in moves], key=by_name)

    def step(self, move: Move) -> dict[str, Any]:
        self.room -= 1
        if self.room < 0:
            raise TooLarge
        return {"san": self.game.san(move), "uci": self.game.uci(move)}

    def attack(self, move: Move, length: cython.int, depth: cython.int, refutation: Move) -> dict[str, Any]:
        node = self.step(move)
        node["mate_in"] = length if refutation == NO_MOVE else None
        if length == 1 and refutation == NO_MOVE:
            return node
        self.game.play(move)
        if refutation != NO_MOVE:
            node["refutation"] = self.step(refutation)
        if depth > 0:
            threats: list[Any] = []
            threat_length: cython.int = REFUTED
            node["threats"] = []
            node["zugzwang"] = False
            if not self.game.in_check():
                self.game.play(new_move(0, 0, PASS))
                threat_length = self.quickest(length - 1)
                if threat_length == REFUTED:
                    node["zugzwang"] = True
                else:
                    threats = self.winning_moves(threat_length)
                    node["threats"] = self.attacks(threats, threat_length, depth - 1)
                self.game.undo()
            node["variations"] = self.variations(length - 1, depth - 1, threats, threat_length, refutation)
        elif length > 1:
            node["cut"] = True
        self.game.undo()
        return node

    def variations(
        self, length: cython.int, depth: cython.int, threats: list[Any], threat_length: cython.int, refutation: Move
    ) -> list[Any]:
        """The defences that are mated within `length`, grouped by their answer."""
        moves = cython.declare(Move[MAX_MOVES])
        groups: list[Any] = []
        for index in range(self.game.moves(moves)):
            move = moves[index]
            if move == refutation:
                continue
            self.game.play(move)
            parries: cython.bint = not threats or not self.threats_stand(threats, threat_length)
            mate_in: cython.int = self.quickest(length) if parries or not self.parries_only else REFUTED
            answers = self.attacks(self.winning_moves(mate_in), mate_in, depth) if mate_in != REFUTED else None
            self.game.undo()
            if answers is not None:
                join(groups, self.step(move), answers, parries)
        for group in groups:
            group["defences"].sort(key=by_name)
        groups.sort(key=first_defence)
        return groups

    def attacks(self, moves: list[Any], length: cython.int, depth: cython.int) -> list[Any]:
        nodes = [self.attack(move, length, depth, NO_MOVE) for move in moves]
        if len(nodes) > 1:
            nodes.sort(key=by_name)
        return nodes

    def winning_moves(self, length: cython.int) -> list[Any]:
        if length == 1:  # sooner found than looked up
            return self.find_winning_moves(1)
        question = (self.game.key(length), length)
        if question not in self.winners:
            self.winners[question] = self.find_winning_moves(length)
        return self.winners[question]

    def find_winning_moves(self, length: cython.int) -> list[Any]:
        moves = cython.declare(Move[MAX_MOVES])
        count = self.game.moves(moves)
        return [moves[index] for index in range(count) if self.loses_after(moves[index], length - 1) != REFUTED]

    def threats_stand(self, moves: list[Any], length: cython.int) -> cython.bint:
        """Whether each threat is still legal and mates within `length`, or there is an even quicker mate."""
        legal = cython.declare(Move[MAX_MOVES])
        count = self.game.moves(legal)
        move: Move
        for move in moves:
            index = 0
            while index < count and legal[index] != move:
                index += 1
            if index == count or self.loses_after(move, length - 1) == REFUTED:
                return self.wins(length - 1) != REFUTED
        return True


def join(groups: list[Any], defence: dict[str, Any], answers: list[Any], parries: bool) -> None:
    for group in groups:
        if group["parries"] == parries and group["continuations"] == answers:
            group["defences"].append(defence)
            return
    groups.append({"defences": [defence], "continuations": answers, "dual": len(answers) > 1, "parries": parries})


def first_defence(group: dict[str, Any]) -> str:
    return group["defences"][0]["san"]
