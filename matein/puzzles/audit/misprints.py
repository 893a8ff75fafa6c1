"""Looks for the misprint that has spoilt a diagram: one small change after which the stored solution is sound."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import takewhile
from typing import NamedTuple

import chess

from matein.engine.mate.board.board import NULL_MOVE
from matein.engine.mate.options import Options
from matein.engine.mate.result import Finding, InvalidInput
from matein.engine.mate.solver import MateSolver
from matein.engine.search.budget import Budget
from matein.engine.search.forced.driver import Driver, Undecided
from matein.puzzles.audit.findings import gravity, illegal_moves
from matein.puzzles.audit.solution import SolutionAudit
from matein.puzzles.puzzle import Puzzle

NAMED = 4
"""Suggestions in the message. `diagrams` holds them all."""


class Change(NamedTuple):
    words: str
    board: chess.Board


class Doubts(NamedTuple):
    """What speaks against a change that makes the key right, the weightier first."""

    is_wrong_later: bool
    is_spelt_otherwise: bool
    """The key would be written with another `x` or `+`."""


def man(piece: chess.Piece) -> str:
    return f"{chess.COLOR_NAMES[piece.color]} {chess.piece_name(piece.piece_type)}"


def changes(board: chess.Board) -> Iterator[Change]:
    """The likeliest first: many a man that is added makes a solution sound by chance."""

    def change(words: str, men: dict[chess.Square, chess.Piece | None], turn: chess.Color = board.turn) -> Change:
        changed = board.copy(stack=False)
        for square, piece in men.items():
            changed.set_piece_at(square, piece)
        changed.turn = turn
        return Change(words, changed)

    pieces = board.piece_map()
    empty = [square for square in chess.SQUARES if square not in pieces]
    every = [chess.Piece.from_symbol(symbol) for symbol in "PNBRQKpnbrqk"]
    yield change(f"{chess.COLOR_NAMES[not board.turn].title()} to move", {}, turn=not board.turn)
    for rook in chess.SquareSet(board.clean_castling_rights()):
        without = change(f"no castling with the rook on {chess.square_name(rook)}", {})
        without.board.castling_rights ^= chess.BB_SQUARES[rook]
        yield without
    for square, piece in pieces.items():
        name, place = man(piece), chess.square_name(square)
        recoloured = chess.Piece(piece.piece_type, not piece.color)
        yield change(f"a {man(recoloured)} on {place}, not a {name}", {square: recoloured})
        for near in (near for near in empty if chess.square_distance(square, near) == 1):
            yield change(f"the {name} on {chess.square_name(near)}, not {place}", {square: None, near: piece})
    for square, piece in pieces.items():
        name, place = man(piece), chess.square_name(square)
        yield change(f"no {name} on {place}", {square: None})
        for other in (other for other in every if other.color == piece.color and other != piece):
            yield change(f"a {man(other)} on {place}, not a {name}", {square: other})
    for piece in every:
        for square in empty if piece.piece_type != chess.KING or board.king(piece.color) is None else ():
            yield change(f"a {man(piece)} added on {chess.square_name(square)}", {square: piece})


def has_only_its_key(puzzle: Puzzle, probe: Driver, length: int) -> bool:
    keys = {claim.move for claim in puzzle.solution[:1]} or set(puzzle.claimed_keys)
    if not keys or NULL_MOVE in keys or not all(probe.wins_with(key, length) for key in keys):
        return False
    cooks = (move for move in probe.candidates(length) if move not in keys and probe.wins_with(move, length))
    return probe.shortest(length, True) == length and not any(cooks)


def doubts(puzzle: Puzzle, moves: str, options: Options, solver: MateSolver, budget: Budget) -> Doubts | None:
    """None unless the stored key is the only one, in the stated length. Raises InvalidInput and Undecided."""
    problem = puzzle.problem(options)
    asked = problem.stipulation
    if not asked.length or asked.is_help or asked.attacker != "mover" or not problem.board.is_reachable:
        return None
    probe, findings = solver.probe(problem, options, budget), illegal_moves(puzzle)
    if not has_only_its_key(puzzle, probe, asked.length):
        return None
    SolutionAudit(puzzle, probe, findings, asked.kind).check(asked.length)
    key = puzzle.board.san(puzzle.solution[0].move if puzzle.solution else puzzle.claimed_keys[0])
    return Doubts(gravity(findings) == "solution", not re.search(rf"{re.escape(key)}(?![+#])", moves))


def find_misprints(
    fen: str, moves: str, read: Callable[[str], Puzzle], options: Options, solver: MateSolver, budget: Budget
) -> list[Finding]:
    """`read` gives the record's puzzle as it would be with another FEN. `moves` is its solution as written."""
    found: list[tuple[Doubts, Change]] = []
    with suppress(ValueError, Undecided):  # python-chess cannot read the FEN, or the time is up
        for change in takewhile(lambda _: budget.remaining and not budget.flag.is_set, changes(chess.Board(fen))):
            with suppress(InvalidInput):
                if doubt := doubts(read(change.board.fen()), moves, options, solver, budget):
                    found.append((doubt, change))
    if not found:
        return []
    found.sort(key=lambda pair: pair[0])
    is_wrong_later = found[0][0].is_wrong_later
    likeliest = [change for doubt, change in found if doubt.is_wrong_later == is_wrong_later]
    subject = "the key, though not all that follows it," if is_wrong_later else "the solution"
    rest = f"; or one of {len(likeliest) - NAMED} other changes" if len(likeliest) > NAMED else ""
    message = f"{subject} is sound with {'; or '.join(change.words for change in likeliest[:NAMED])}{rest}"
    return [Finding("misprint", message, diagrams=[change.board.fen() for change in likeliest])]
