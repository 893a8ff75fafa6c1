# cython: infer_types=True
"""Chess as a game of the search core."""

from collections import Counter
from collections.abc import Iterable
from itertools import takewhile
from typing import Any

import chess
import cython
from cython.cimports.libc.stdint import int64_t, uint64_t
from cython.cimports.matein.engine.mate.bitboards import KING, PAWN
from cython.cimports.matein.engine.mate.estimates import estimate, inspect, weigh_attacks
from cython.cimports.matein.engine.mate.features import FEATURES, Features, Step, describe
from cython.cimports.matein.engine.mate.game import ADVICE_SLOTS, FIFTY_MOVES, MAX_PLIES, Advice
from cython.cimports.matein.engine.mate.mate_in_one import mate_in_one
from cython.cimports.matein.engine.mate.mate_in_two import mate_in_two
from cython.cimports.matein.engine.mate.movegen import (
    MoveSets,
    count_moves,
    find_moves,
    has_moves,
    legal_moves,
)
from cython.cimports.matein.engine.mate.notation import destination, write_san, write_uci
from cython.cimports.matein.engine.mate.ordering import material, order_attacks, order_defences, record
from cython.cimports.matein.engine.mate.position import (
    PASS,
    PROMOTION,
    Position,
    hash_move,
    kind_of,
    make,
    new_move,
    origin_of,
    rehash,
    scramble,
    set_up,
    target_of,
)
from cython.cimports.matein.engine.search.forced.prover import put_first
from cython.cimports.matein.engine.search.game import (
    DRAW,
    LOSS,
    MAX_LENGTH,
    MAX_MOVES,
    NO_MOVE,
    REFUTED,
    UNDECIDED,
    Branch,
    Game,
    Move,
)

# Hashed into the key, beside the clock.
DRAWN = cython.declare(uint64_t, 1 << 16)
RESTRICTED = cython.declare(uint64_t, 1 << 17)
# An advised move seems this much cheaper to the side that makes it.
TRUST = cython.declare(cython.float, 0.6)


def can_move(board: chess.Board) -> bool:
    """Whether there is a legal move. Each side must have one king."""
    position = cython.declare(Position)
    set_up(cython.address(position), board)
    return has_moves(cython.address(position))


class ChessGame(Game):
    """Starts from a validated board. With `draw_rules` the defender takes any draw that can be claimed."""

    def __init__(self, board: chess.Board, draw_rules: bool = False) -> None:
        self.shortcut_length = 2
        self.chess960 = board.chess960
        self.draw_rules = draw_rules
        self.ply = self.repeated_count = 0
        self.first_count = -1
        self.position = self.stack
        set_up(self.position, board)
        self.root_claim = draw_rules and self.position.clock >= FIFTY_MOVES
        if draw_rules and board.move_stack:
            self.read_history(board)

    def read_history(self, board: Any) -> cython.void:
        """A shortest mate repeats no position, so only those that the game has held twice can become draws."""
        earlier = cython.declare(Position)
        held = Counter([self.position.key])
        board = board.copy(stack=min(self.position.clock, FIFTY_MOVES))
        while board.move_stack:
            board.pop()
            set_up(cython.address(earlier), board)
            held[earlier.key] += 1
        self.root_claim |= held[self.position.key] > 2
        for key, times in held.items():
            if times > 1:
                self.repeated[self.repeated_count] = key
                self.repeated_count += 1

    def subject(self) -> tuple[object, ...]:
        """Games with the same subject can use each other's table."""
        return (
            self.position.key,
            self.draw_rules,
            self.root_claim,
            [self.repeated[i] for i in range(self.repeated_count)],
        )

    def restrict(self, moves: Iterable[chess.Move]) -> None:
        """Allow the attacker only these first moves."""
        codes = {self.encode(move) for move in moves}
        self.first_count = len(codes)
        for i, code in enumerate(sorted(codes)):
            self.first_moves[i] = code

    def advise(self, lines: Iterable[list[chess.Move]]) -> None:
        """Try the moves of these lines, which start here, first. The earlier lines have the say."""
        for line in lines:
            start = self.ply
            for move in takewhile(bool, line[:MAX_LENGTH]):
                code = self.encode(move)
                if not self.advised():
                    self.advice[self.position.key % ADVICE_SLOTS] = Advice(key=self.position.key, move=code)
                self.play(code)
            while self.ply > start:
                self.undo()

    def advised(self) -> Move:
        advice = self.advice[self.position.key % ADVICE_SLOTS]
        return advice.move if advice.key == self.position.key else NO_MOVE

    def is_restricted(self) -> cython.bint:
        return self.ply == 0 and self.first_count >= 0

    def is_claimable(self) -> cython.bint:
        """Mate on the hundredth ply is still mate."""
        for i in range(self.repeated_count):
            if self.repeated[i] == self.position.key:
                return True
        return self.position.clock >= FIFTY_MOVES and has_moves(self.position)

    def moves(self, out: cython.pointer[Move]) -> cython.int:
        return 0 if self.position.drawn or self.ply == MAX_PLIES - 2 else legal_moves(self.position, out)

    def play(self, move: Move) -> cython.void:
        make(self.position, move, self.position + 1)
        rehash(self.position, move, self.position + 1)
        self.position += 1
        self.ply += 1
        self.played[self.ply] = move
        if self.draw_rules:
            self.position.drawn = self.is_claimable()

    def undo(self) -> cython.void:
        self.position -= 1
        self.ply -= 1

    def result(self) -> cython.int:
        return LOSS if self.position.checkers and not has_moves(self.position) else DRAW

    def key(self, length: cython.int) -> uint64_t:
        """The clock counts only where it can run out. What is proved without it holds for no longer a length."""
        extra: uint64_t = RESTRICTED if self.is_restricted() else 0
        if self.draw_rules and self.position.clock + 2 * length >= FIFTY_MOVES:
            extra |= self.position.clock + 1
        if self.position.drawn:
            extra |= DRAWN
        return self.position.key ^ scramble(extra << 8) if extra else self.position.key

    def key_after(self, move: Move, length: cython.int) -> uint64_t:
        position = self.position
        may_draw: cython.bint = self.draw_rules and position.clock + 2 * length + 1 >= FIFTY_MOVES
        double_step: cython.bint = kind_of(move) == PAWN and origin_of(move) ^ target_of(move) == 16
        if may_draw or self.repeated_count or double_step or position.castling or position.en_passant:
            return Game.key_after(self, move, length)
        return position.key ^ hash_move(position, move) if kind_of(move) <= KING else Game.key_after(self, move, length)

    def evaluate(self) -> cython.double:
        lead: cython.double = material(self.position, self.position.turn) - material(
            self.position, self.position.turn ^ 1
        )
        return lead / (abs(lead) + 10)

    def shortcut(self, length: cython.int, winner: cython.pointer[Move]) -> cython.int:
        if self.is_restricted():
            return UNDECIDED
        if self.position.drawn:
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

    def allowed_moves(self, attacking: cython.bint, out: cython.pointer[Move]) -> cython.int:
        if self.ply == 0 and self.root_claim and not attacking:
            return 0
        if not (attacking and self.is_restricted()):
            return self.moves(out)
        for i in range(self.first_count):
            out[i] = self.first_moves[i]
        return self.first_count

    def attacks(self, length: cython.int, out: cython.pointer[Move]) -> cython.int:
        count = self.allowed_moves(True, out)
        if length > 1:
            order_attacks(self.position, out, count, length, cython.address(self.history[self.position.turn]))
            put_first(out, count, self.advised())
        return count

    def defences(self, length: cython.int, out: cython.pointer[Move]) -> cython.int:
        count = self.allowed_moves(False, out)
        if length > 1 and count > 1:
            order_defences(self.position, out, count, length, cython.address(self.history[self.position.turn]))
            put_first(out, count, self.advised())
        return count

    def reward(self, move: Move, length: cython.int, attacking: cython.bint) -> cython.void:
        record(cython.address(self.history[self.position.turn]), move, length)

    def branches(self, length: cython.int, attacking: cython.bint, out: cython.pointer[Branch]) -> cython.int:
        moves = cython.declare(Move[MAX_MOVES])
        step = cython.declare(Step)
        count = self.allowed_moves(attacking, moves)
        advised = self.advised()
        for i in range(count):
            self.play(moves[i])
            out[i].key, out[i].move = self.key(length - attacking), moves[i]
            self.recount(length - attacking, attacking, cython.address(step))
            estimate(cython.address(step), out + i)
            self.undo()
            if moves[i] == advised:
                out[i].weight = TRUST
        if attacking:
            weigh_attacks(out, count)
        return count

    def recount(self, length: cython.int, attack: cython.bint, step: cython.pointer[Step]) -> cython.void:
        """Tell of the last move."""
        step.before, step.after = self.position - 1, self.position
        step.move, step.previous = self.played[self.ply], self.played[self.ply - 1]
        step.own_previous = self.played[max(self.ply - 2, 0)]
        step.attacker, step.length = self.position.turn ^ attack, length

    def features(self, length: cython.int, attack: cython.bint) -> list[int] | None:
        """The network's inputs for the last move, with `length` moves left; None if it would not be asked."""
        step = cython.declare(Step)
        features = cython.declare(Features)
        self.recount(length, attack, cython.address(step))
        if inspect(cython.address(step)) != UNDECIDED:
            return None
        describe(cython.address(step), cython.address(features))
        return [features.values[i] for i in range(FEATURES)]

    def perft(self, depth: int) -> int:
        """The number of sequences of `depth` legal moves."""
        return self.count_leaves(depth) if depth > 0 else 1

    def count_leaves(self, depth: cython.int) -> int64_t:
        if depth == 1:
            found = cython.declare(MoveSets)
            find_moves(self.position, cython.address(found))
            return count_moves(cython.address(found))
        moves = cython.declare(Move[MAX_MOVES])
        total: int64_t = 0
        for i in range(self.moves(moves)):
            self.play(moves[i])
            total += self.count_leaves(depth - 1)
            self.undo()
        return total

    def encode(self, move: Any) -> Move:
        """The code of a legal `chess.Move`, or of the null move where the king is not in check."""
        if not move and not self.position.checkers:
            return new_move(0, 0, PASS)
        origin: cython.int = move.from_square
        target: cython.int = move.to_square
        promotion: cython.int = move.promotion or 0
        moves = cython.declare(Move[MAX_MOVES])
        for i in range(legal_moves(self.position, moves)):
            code = moves[i]
            aims: cython.bint = target == target_of(code) or target == destination(code, self.chess960)
            if aims and origin_of(code) == origin and max(kind_of(code) - PROMOTION + 1, 1) == max(promotion, 1):
                return code
        raise chess.IllegalMoveError(f"illegal move: {move}")

    def decode(self, move: Move) -> Any:
        """The `chess.Move`."""
        if kind_of(move) == PASS:
            return chess.Move.null()
        promotion = kind_of(move) - PROMOTION + chess.PAWN if kind_of(move) > PROMOTION else None
        return chess.Move(origin_of(move), destination(move, self.chess960), promotion)

    def san(self, move: Move) -> str:
        return write_san(self.position, move)

    def uci(self, move: Move) -> str:
        return write_uci(move, self.chess960)

    def in_check(self) -> cython.bint:
        return self.position.checkers != 0

    def spell(self, line: list[int]) -> list[str]:
        """The SAN of a line that starts here."""
        names = []
        for move in line:
            names.append(self.san(move))
            self.play(move)
        for _ in line:
            self.undo()
        return names
