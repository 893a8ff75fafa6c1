# cython: infer_types=True
"""Builds the whole solution: keys, threats, defences, tries and set play."""

from collections.abc import Callable, Sequence
from functools import partial
from operator import itemgetter
from typing import Any

import cython
from cython.cimports.matein.engine.mate.board.position import PASS, new_move
from cython.cimports.matein.engine.mate.stipulations.chess_game import ChessGame
from cython.cimports.matein.engine.search.forced.driver import Driver
from cython.cimports.matein.engine.search.game import MAX_MOVES, NO_MOVE, REFUTED, Move

from matein.engine.mate.problem import Problem
from matein.engine.mate.result import Result
from matein.engine.search.forced.driver import Undecided

MAX_TREE_MOVES = 20_000
"""In each part of a tree: the play after the result's key, the other keys, the tries and the set play."""
QUICK_DEPTHS = 3
"""A three-mover nearly always fits, so its middle depth is skipped."""
by_name = itemgetter("san")


class TreeTooLarge(Exception):
    pass


def build_tree(
    probe: Driver, problem: Problem, result: Result, max_moves: int = MAX_TREE_MOVES
) -> dict[str, Any] | None:
    """A `tree_types.Tree` for the mate within the stipulated length, or else the result's. None if there is neither."""
    length = problem.stipulation.signed_like(result.mate_in) or result.mate_in
    if length is None:
        return None
    attacker = "white" if problem.board.white_to_move == (length > 0) else "black"
    tree: dict[str, Any] = {"mate_in": length, "attacker": attacker, "cut": None}
    tree |= {"keys": [], "tries": [], "set_play": [], "variations": []}
    builder = TreeBuilder(probe, tree, max_moves)
    try:
        if length > 0:
            builder.fill(length, result, problem.board.parse_uci(result.line_uci[0]) if result.mate_in else NO_MOVE)
        elif result.mate_in:
            builder.grow("variations", -length, partial(builder.defences, -length))
    except Undecided:
        tree["cut"] = "budget"
    tree["keys"].sort(key=by_name)
    return tree


class TreeBuilder:
    """`length` is the number of moves that the attacker has left; `depth` is how many of them show their play."""

    def __init__(self, probe: Driver, tree: dict[str, Any], max_moves: int) -> None:
        self.probe, self.game = probe, cython.cast(ChessGame, probe.game)
        self.tree = tree
        self.max_moves = max_moves
        self.winners: dict[tuple[int, int], list[int]] = {}

    def fill(self, length: int, result: Result, known: int) -> None:
        """What matters most comes first, as the budget may not reach to the end."""
        if result.mate_in:
            self.room = 1 + MAX_MOVES  # the key, and in a selfmate in 1 the replies
            self.tree["keys"] = self.first_moves([(known, result.mate_in, NO_MOVE)], 0)
            if not result.shortest:  # until the key's own length is known
                self.tree["keys"][0]["bound"] = True
            mate_in = self.length_of(known, result.mate_in)
            self.grow("keys", mate_in, partial(self.first_moves, [(known, mate_in, NO_MOVE)]))
        keys = self.winning_moves(length)
        others = [(move, self.length_of(move, length), NO_MOVE) for move in keys if move != known]
        self.grow("keys", length, partial(self.first_moves, others), self.tree["keys"])
        self.parries_only = True
        self.grow("tries", length, partial(self.first_moves, self.find_tries(length, set(keys))))
        if not self.game.in_check():
            self.game.play(new_move(0, 0, PASS))
            self.grow("set_play", length - 1, partial(self.defences, length - 1))
            self.game.undo()

    def grow(self, part: str, depths: int, build: Callable[[int], list[Any]], kept: Sequence[Any] = ()) -> None:
        """Build a part again for each depth, so that a cut leaves it complete to the depth before."""
        if depths == QUICK_DEPTHS and self.fits(part, build, kept, 0) and self.fits(part, build, kept, depths - 1):
            return
        for depth in range(depths):
            if not self.fits(part, build, kept, depth):
                return

    def fits(self, part: str, build: Callable[[int], list[Any]], kept: Sequence[Any], depth: int) -> bool:
        ply = self.game.ply
        self.room = self.max_moves
        try:
            self.tree[part] = [*kept, *build(depth)]
        except TreeTooLarge:
            self.tree["cut"] = "size"
            while self.game.ply > ply:
                self.game.undo()
            return False
        return True

    def defences(self, length: int, depth: int) -> list[Any]:
        return self.variations(length, depth, [], 0, NO_MOVE)

    def length_of(self, key: int, bound: int) -> int:
        """The shortest mate that starts with a key."""
        length = 1
        while length < bound and not self.probe.wins_with(key, length):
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
            escapes = self.probe.ask(length, True) == REFUTED
            self.game.undo()
            if escapes:
                if found != NO_MOVE:
                    return NO_MOVE
                found = moves[index]
        return found

    def first_moves(self, moves: list[tuple[int, int, int]], depth: int) -> list[Any]:
        """The keys or tries, each given as its move, length and refutation."""
        return sorted([self.attack(move, length, depth, refutation) for move, length, refutation in moves], key=by_name)

    def named(self, move: Move) -> dict[str, Any]:
        self.room -= 1
        if self.room < 0:
            raise TreeTooLarge
        return {"san": self.game.san(move), "uci": self.game.uci(move)}

    def attack(self, move: Move, length: cython.int, depth: cython.int, refutation: Move) -> dict[str, Any]:
        node = self.named(move)
        node["mate_in"] = length if refutation == NO_MOVE else None
        if length == 1 and refutation == NO_MOVE and not self.game.defender_ends:
            return node
        self.game.play(move)
        if refutation != NO_MOVE:
            node["refutation"] = self.named(refutation)
        if length == 1 and self.game.defender_ends:
            node["variations"] = self.variations(0, 0, [], 0, refutation)
        elif depth > 0:
            threats: list[Any] = []
            threat_length: cython.int = REFUTED
            node["threats"] = []
            node["zugzwang"] = False
            if not self.game.in_check():
                self.game.play(new_move(0, 0, PASS))
                threat_length = self.probe.shortest(length - 1, True)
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
            mate_in: cython.int = self.probe.shortest(length, True) if parries or not self.parries_only else REFUTED
            answers = self.attacks(self.winning_moves(mate_in), mate_in, depth) if mate_in != REFUTED else None
            self.game.undo()
            if answers is not None:
                join(groups, self.named(move), answers, parries)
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
        if length == 0:  # the defence itself has met the stipulation
            return []
        if length == 1:  # sooner found than looked up
            return self.find_winning_moves(1)
        question = (self.game.key(length), length)
        if question not in self.winners:
            self.winners[question] = self.find_winning_moves(length)
        return self.winners[question]

    def find_winning_moves(self, length: cython.int) -> list[Any]:
        moves = cython.declare(Move[MAX_MOVES])
        return [moves[i] for i in range(self.game.attacks(length, moves)) if self.probe.wins_with(moves[i], length)]

    def threats_stand(self, moves: list[Any], length: cython.int) -> cython.bint:
        """Whether each threat is still legal and mates within `length`, or there is an even quicker mate."""
        legal = cython.declare(Move[MAX_MOVES])
        count = self.game.moves(legal)
        move: Move
        for move in moves:
            index = 0
            while index < count and legal[index] != move:
                index += 1
            if index == count or not self.probe.wins_with(move, length):
                return self.probe.ask(length - 1, True) != REFUTED
        return True


def join(groups: list[Any], defence: dict[str, Any], answers: list[Any], parries: bool) -> None:
    for group in groups:
        if group["parries"] == parries and group["continuations"] == answers:
            group["defences"].append(defence)
            return
    groups.append({"defences": [defence], "continuations": answers, "dual": len(answers) > 1, "parries": parries})


def first_defence(group: dict[str, Any]) -> str:
    return group["defences"][0]["san"]
