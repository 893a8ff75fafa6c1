# cython: infer_types=True
"""A direct mate as a game of the search core."""

from typing import Any

import cython
from cython.cimports.matein.engine.mate.board.bitboards import BISHOP, KING, KNIGHT, PAWN, QUEEN, ROOK, light_squares
from cython.cimports.matein.engine.mate.board.bitboards import count as count_squares
from cython.cimports.matein.engine.mate.board.board import FIFTY_MOVES, Board
from cython.cimports.matein.engine.mate.board.checks import keep_checks
from cython.cimports.matein.engine.mate.board.position import (
    Position,
    occupancy,
)
from cython.cimports.matein.engine.mate.endings.layout import MOST_MEN
from cython.cimports.matein.engine.mate.endings.probe import Probe
from cython.cimports.matein.engine.mate.guidance.estimates import estimate, weigh_attacks
from cython.cimports.matein.engine.mate.guidance.features import MoveContext
from cython.cimports.matein.engine.mate.guidance.ordering import material, order_attacks, order_defences
from cython.cimports.matein.engine.mate.stipulations.chess_game import ChessGame
from cython.cimports.matein.engine.mate.stipulations.direct import ADVICE_SLOTS, Advice
from cython.cimports.matein.engine.mate.stipulations.mate_in_one import mate_in_one
from cython.cimports.matein.engine.mate.stipulations.mate_in_two import keep_mates_in_two, mate_in_two, refuting_check
from cython.cimports.matein.engine.search.forced.prover import put_first
from cython.cimports.matein.engine.search.game import (
    MAX_LENGTH,
    MAX_MOVES,
    NO_MOVE,
    REFUTED,
    UNDECIDED,
    Branch,
    Move,
)

# An advised move seems this much cheaper to the side that makes it.
TRUST = cython.declare(cython.float, 0.6)
# An adviser is asked for a defence up to this ply, if the attacker has so many moves left, and one more for each ply.
NEAR_ROOT = cython.declare(cython.int, 3)
WORTH_ADVICE = cython.declare(cython.int, 3)


def can_ever_mate(position: cython.pointer[Position]) -> cython.bint:
    """False only if no sequence of legal moves ends in mate by the side to move, whatever the other side does."""
    own, kinds = position.sides[position.turn], cython.address(position.kinds[0])
    if own & (kinds[PAWN] | kinds[ROOK] | kinds[QUEEN]):
        return True
    if own & kinds[KNIGHT]:  # a lone knight needs a blocker beside the king, and a queen there would capture it
        return count_squares(own) > 2 or occupancy(position) & ~own & ~kinds[KING] & ~kinds[QUEEN] != 0
    if own & kinds[BISHOP]:  # bishops of one colour need a blocker that cannot interpose, as a rook or queen could
        both_colours: cython.bint = kinds[BISHOP] & light_squares() != 0 and kinds[BISHOP] & ~light_squares() != 0
        return both_colours or kinds[PAWN] | kinds[KNIGHT] != 0
    return False


class DirectMate(ChessGame):
    def __init__(self, board: Board, draw_rules: cython.bint = False) -> None:
        super().__init__(board, draw_rules)
        self.shortcut_length = 2
        self.any_length = False
        """Whether a mate of any length is sought, which changes the order of the moves."""
        self.endings: Probe = None
        self.adviser: Any = None
        """From the moves since the start to lines for `advise`. It must not raise."""

    def advise(self, lines: list[list[int]]) -> None:
        """Try the moves of these lines, which start here, first. The earlier lines have the say."""
        for line in lines:
            start = self.ply
            for move in line[:MAX_LENGTH]:
                if not self.advised():
                    self.advice[self.position.key % ADVICE_SLOTS] = Advice(key=self.position.key, move=move)
                self.play(move)
            while self.ply > start:
                self.undo()

    def advised(self) -> Move:
        advice = self.advice[self.position.key % ADVICE_SLOTS]
        return advice.move if advice.key == self.position.key else NO_MOVE

    def advised_defence(self, length: cython.int) -> Move:
        is_worth: cython.bint = self.ply <= NEAR_ROOT and length >= WORTH_ADVICE + self.ply
        if self.adviser is not None and is_worth and not self.advised():
            with cython.gil:
                self.advise(self.adviser(self.path()))
        return self.advised()

    def path(self) -> list[int]:
        return [self.played[ply] for ply in range(1, self.ply + 1)]

    def evaluate(self) -> cython.double:
        lead: cython.double = material(self.position, self.position.turn) - material(
            self.position, self.position.turn ^ 1
        )
        return lead / (abs(lead) + 10)

    def shortcut(self, length: cython.int, winner: cython.pointer[Move]) -> cython.int:
        if self.is_restricted():
            return UNDECIDED
        if self.position.drawn or not can_ever_mate(self.position):
            return REFUTED
        winner[0] = mate_in_one(self.position)
        if winner[0] != NO_MOVE:
            return 1
        if length == 1:
            return REFUTED
        winner[0] = mate_in_two(self.position, cython.address(self.refutations[self.position.turn]))
        if winner[0] == NO_MOVE:
            return REFUTED  # draws only ever help the defender
        if self.repeated_count or (self.draw_rules and self.position.clock + 2 >= FIFTY_MOVES):
            return UNDECIDED
        return 2

    def is_ending(self) -> cython.bint:
        return self.endings is not None and count_squares(occupancy(self.position)) <= MOST_MEN

    def within(self, least: cython.int, length: cython.int) -> cython.int:
        """The verdict from a table's length. Draws only ever help the defender, so only a win needs a second look."""
        if least < 0 or least > length:
            return least if least < 0 else REFUTED
        may_repeat: cython.bint = self.repeated_count and self.position.clock >= self.ply
        may_run_out: cython.bint = self.draw_rules and self.position.clock + 2 * least > FIFTY_MOVES
        return UNDECIDED if may_repeat or may_run_out else least

    def known_win(self, length: cython.int, winner: cython.pointer[Move]) -> cython.int:
        if not self.is_ending() or self.is_restricted() or self.position.drawn:
            return UNDECIDED
        return self.within(self.endings.wins(self.position, winner), length)

    def sure_defence(self, length: cython.int) -> Move:
        if length != 2 or self.ply == 0 or self.position.drawn:
            return NO_MOVE
        return refuting_check(self.position, cython.address(self.refutations[self.position.turn ^ 1]))

    def allowed_moves(self, attacking: cython.bint, out: cython.pointer[Move]) -> cython.int:
        if self.ply == 0 and self.root_claim and not attacking:
            return 0
        if attacking and not can_ever_mate(self.position):
            return 0
        return self.open_moves(attacking, out)

    def attacks(self, length: cython.int, out: cython.pointer[Move]) -> cython.int:
        count = self.allowed_moves(True, out)
        if length == 1 <= self.shortcut_length:
            return keep_checks(self.position, out, count)
        if length == 2 <= self.shortcut_length and not mate_in_one(self.position):  # draws only ever help the defender
            return keep_mates_in_two(
                self.position, out, count, count, cython.address(self.refutations[self.position.turn])
            )
        order_attacks(self.position, out, count, length, cython.address(self.history[self.position.turn]))
        put_first(out, count, self.advised())
        return count

    def defences(self, length: cython.int, out: cython.pointer[Move]) -> cython.int:
        count = self.allowed_moves(False, out)
        if length > 1 and count > 1:
            order_defences(self.position, out, count, length, cython.address(self.history[self.position.turn]))
            put_first(out, count, self.advised_defence(length))
        return count

    def branches(self, length: cython.int, attacking: cython.bint, out: cython.pointer[Branch]) -> cython.int:
        moves = cython.declare(Move[MAX_MOVES])
        context = cython.declare(MoveContext)
        count = self.allowed_moves(attacking, moves)
        advised = self.advised() if attacking or count < 2 else self.advised_defence(length)
        for i in range(count):
            self.play(moves[i])
            out[i].key, out[i].move = self.key(length - attacking), moves[i]
            self.describe_last_move(length - attacking, attacking, cython.address(context))
            estimate(cython.address(context), out + i, self.any_length)
            if attacking and out[i].verdict == UNDECIDED and self.is_ending():
                out[i].verdict = self.within(self.endings.loses(self.position), length - 1)
            self.undo()
            if moves[i] == advised:
                out[i].weight = TRUST
        if attacking:
            weigh_attacks(out, count)
        return count

    def describe_last_move(
        self, length: cython.int, attack: cython.bint, context: cython.pointer[MoveContext]
    ) -> cython.void:
        """Tell of the last move."""
        context.before, context.after = self.position - 1, self.position
        context.move, context.previous = self.played[self.ply], self.played[self.ply - 1]
        context.own_previous = self.played[max(self.ply - 2, 0)]
        context.attacker, context.length = self.position.turn ^ attack, length
