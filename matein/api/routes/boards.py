"""Pictures of positions, and their legal moves."""

import re
from typing import Annotated, Literal

import chess
import chess.pgn
import chess.svg
from fastapi import APIRouter, Path, Query, Response
from pydantic import BaseModel, Field

from matein.api.errors import ApiError
from matein.api.routes.results import get_result
from matein.api.schemas import EXAMPLE_FEN, MAX_PLIES, Strict
from matein.api.service import JOB_ERRORS, TheJob, TheService
from matein.engine.mate.board.conversion import board_from
from matein.engine.mate.result import InvalidInput
from matein.puzzles.write.jsonl import result_from_json

router = APIRouter(prefix="/v1", tags=["boards"])

Side = Literal["white", "black"]
MOVE = "([a-h][1-8]){2}[qrbn]?"
PASSES = ("0000", "--")
ARROW_PATTERN = f"^{MOVE}(:(green|red|blue|yellow))?$"
COLORS = {
    "square light": "#f0d9b5",
    "square dark": "#b58863",
    "square light lastmove": "#cdd26a",
    "square dark lastmove": "#aaa23a",
    "arrow green": "#15781bb0",
}


class Svg(Response):
    media_type = "image/svg+xml"


class Line(Strict):
    fen: str = Field(max_length=200, examples=[EXAMPLE_FEN])
    chess960: bool = False
    moves: list[Annotated[str, Field(pattern=r"^[\w+#=-]{2,8}$")]] = Field([], max_length=MAX_PLIES)
    """Play these first, in UCI notation or SAN. `0000` passes."""


class Look(Strict):
    orientation: Side | None = None
    """The side at the bottom. Default: the side to move at the start, or for a result the side that mates."""
    size: int | None = Field(None, ge=16, le=4096)
    """In pixels. Default: as large as its place."""
    coordinates: bool = True


class BoardParameters(Line, Look):
    arrows: list[Annotated[str, Field(pattern=ARROW_PATTERN)]] = Field([], max_length=64)
    """Such as `a1a6`, which is green, or `a1a6:red`."""


class ResultBoardParameters(Look):
    ply: int = Field(0, ge=0, le=MAX_PLIES)
    """How many moves of the line to play first."""
    arrow: bool = True
    """Show the next move of the line: at the start, the key."""


class LegalMove(BaseModel):
    uci: str
    san: str
    fen: str = Field(description="The position after it.")


class PositionMoves(BaseModel):
    fen: str
    turn: Side
    check: bool
    moves: list[LegalMove] = Field(description="Empty in checkmate and stalemate.")


@router.get("/board.svg", response_class=Svg)
def draw_position(query: Annotated[BoardParameters, Query()]) -> Svg:
    """Any position as a picture, also one that is not legal."""
    board = play(query)
    return draw(board, query, board.root().turn, query.arrows)


@router.get("/jobs/{id}/results/{index}/board.svg", response_class=Svg, responses=JOB_ERRORS)
def draw_result(
    service: TheService,
    job: TheJob,
    index: Annotated[int, Path(ge=1)],
    query: Annotated[ResultBoardParameters, Query()],
) -> Svg:
    """A result's position as a picture, turned to the side that mates, with the key as an arrow."""
    stored = bytes(get_result(service, job, index).body)
    if job.kind != "puzzles" or (result := result_from_json(stored)).fen is None:
        raise ApiError(404, "no_position", f"Record {index} has no chess position.")
    if query.ply > len(result.line_uci):
        raise ApiError(422, "invalid_request", f"ply: the line has {len(result.line_uci)} moves")
    board = play(Line(fen=result.fen, chess960=result.chess960, moves=result.line_uci[: query.ply]))
    attacker = board.root().turn ^ ((result.mate_in or 0) < 0 or bool(result.solutions and len(result.line) % 2 == 0))
    return draw(board, query, attacker, result.line_uci[query.ply :][:1] if query.arrow else [])


@router.get("/position")
def get_position(query: Annotated[Line, Query()]) -> PositionMoves:
    """The position after some moves, and the moves that are legal in it."""
    board = play(query)
    require_playable(board)
    moves = []
    for move in list(board.generate_legal_moves()):
        uci, san = board.uci(move), board.san_and_push(move)
        moves.append(LegalMove(uci=uci, san=san, fen=board.fen()))
        board.pop()
    return PositionMoves(fen=board.fen(), turn="white" if board.turn else "black", check=board.is_check(), moves=moves)


def play(line: Line) -> chess.Board:
    try:
        board = chess.Board(line.fen, chess960=line.chess960)
    except ValueError as error:
        raise ApiError(422, "invalid_request", f"fen: {error}") from None
    if board.status() & chess.STATUS_INVALID_EP_SQUARE:
        board.ep_square = None
    if line.moves:
        require_playable(board)
    for move in line.moves:
        if move in PASSES and board.is_check():
            raise ApiError(422, "illegal_move", "moves: a side that is in check cannot pass")
        try:
            push = board.push_uci if re.fullmatch(MOVE, move) else board.push_san
            if not push(move) and move not in PASSES:  # python-chess takes a1a1 for a pass
                raise ValueError(move)
        except ValueError:
            raise ApiError(422, "illegal_move", f"moves: {move} is not legal in {board.fen()}") from None
    return board


def require_playable(board: chess.Board) -> None:
    try:
        board_from(board, [])
    except InvalidInput as fault:
        raise ApiError(422, fault.code, f"fen: {fault}") from None


def draw(board: chess.Board, look: Look, bottom: chess.Color, arrows: list[str]) -> Svg:
    picture = chess.svg.board(
        board,
        orientation=look.orientation == "white" if look.orientation else bottom,
        lastmove=board.peek() if board.move_stack else None,
        check=board.king(board.turn) if board.is_check() else None,
        arrows=map(parse_arrow, arrows),
        size=look.size,
        coordinates="inside" if look.coordinates else False,
        colors=COLORS,
    )
    return Svg(picture)


def parse_arrow(text: str) -> chess.pgn.Arrow:
    squares, _, color = text.partition(":")
    return chess.pgn.Arrow(chess.parse_square(squares[:2]), chess.parse_square(squares[2:4]), color=color or "green")
