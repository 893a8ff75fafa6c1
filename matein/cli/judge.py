"""`matein judge`: whether the last of some moves keeps the mate."""

import argparse
import json
from dataclasses import asdict

from matein.cli.arguments import add_options, from_arguments
from matein.cli.inputs import continues_fen
from matein.engine.mate.judge import Judgement, judge_move
from matein.engine.mate.options import JUDGING_OPTIONS, MAX_MATE, Options
from matein.engine.mate.result import InvalidInput
from matein.engine.mate.solver import MateSolver
from matein.puzzles.judging import read_play
from matein.puzzles.write.wording import numbered_line

DRAWS = {"stalemate": "stalemate", "fifty_moves": "the fifty-move rule", "repetition": "repetition"}


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("fen", metavar="FEN")
    parser.add_argument("moves", metavar="MOVE", nargs="+", help="In SAN or UCI. The last is judged.")
    add_options(parser, only=dict.fromkeys(JUDGING_OPTIONS))
    parser.add_argument("--chess960", action="store_true", help="Castle as in Chess960.")
    parser.add_argument("--format", choices=["text", "json", "jsonl"], default="text", help="Default: text.")


def run(args: argparse.Namespace) -> int:
    fen, moves, options = args.fen, args.moves, from_arguments(args, Options)
    while len(moves) > 1 and continues_fen(fen, moves[0]):
        fen += f" {moves.pop(0)}"
    try:
        with MateSolver() as solver:
            judged = judge_move(*read_play(fen, moves, args.chess960), options, solver)
    except InvalidInput as fault:
        args.parser.exit(2, f"{args.parser.prog}: {fault} [{fault.code}]\n")
    print(
        described(judged, "=" in (options.stipulation or "")) if args.format == "text" else json.dumps(asdict(judged))
    )
    return 0


def described(judged: Judgement, stalemate: bool) -> str:
    aim, ending = ("stalemate", "stalemate") if stalemate else ("mate", "checkmate")
    if judged.mate_in == 0:
        proved = f"It forces {numbered_line(judged.line, judged.fen)}" if judged.line else f"It is {ending}"
    elif judged.mate_in:
        proved = f"{aim.title()} follows in {judged.mate_in}{'' if judged.shortest else ' or less'}"
        proved += f": {numbered_line(judged.line, judged.fen)}"
    elif judged.within is None:
        proved = "The budget ran out"
    else:
        proved = f"No {aim} follows" if judged.within else "It does not reach the aim"
        proved += (
            f" within {judged.within}" if 0 < judged.within < MAX_MATE or (judged.within and not judged.draw) else ""
        )
        proved += f" after {numbered_line([judged.reply], judged.fen)}" if judged.reply else ""
    draw = f". The defender draws by {DRAWS[judged.draw]}" if judged.draw else ""
    return f"{judged.move}: {judged.verdict}. {proved}{draw}"
