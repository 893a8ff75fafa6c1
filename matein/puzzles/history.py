"""The `History` tag: the earlier moves that a FEN cannot hold, kept when a draw by repetition hangs on them."""

import chess

SEPARATOR = " moves "


def history_tag(board: chess.Board) -> str | None:
    """None unless some position since the last capture or pawn move has stood twice."""
    plies = min(board.halfmove_clock, len(board.move_stack))
    earlier = board.copy()
    is_repeated = False
    for _ in range(plies):
        is_repeated = is_repeated or earlier.is_repetition(2)
        earlier.pop()
    if not is_repeated:
        return None
    return earlier.fen() + SEPARATOR + " ".join(move.uci() for move in board.move_stack[-plies:])


def with_history(board: chess.Board, tag: str) -> chess.Board:
    """The board with the tag's moves behind it. A tag that does not lead to this board is about something else."""
    fen, _, moves = tag.partition(SEPARATOR)
    try:
        replayed = chess.Board(fen, chess960=board.chess960)
        for move in moves.split():
            replayed.push_uci(move)
    except ValueError:
        return board
    return replayed if replayed == board and all(replayed.move_stack) else board
