"""Solves an EPD file and verifies the certificate of every mate found, with the sizes and times.

    python benchmarks/certificates.py deep.epd --goal any --time 1 --count 300

The exit status is 1 if a certificate is missing or rejected. Times are CPU time.
"""

import argparse
import statistics
import sys
import time
from pathlib import Path
from typing import NamedTuple

import chess
import orjson

from matein import Solver
from matein.engine.mate.options import CHOICES, Options
from matein.engine.mate.result import Result
from matein.engine.mate.solutions.certificate import certify
from matein.engine.mate.verifier import InvalidCertificate, verify
from tests.support.boards import problem_of


class Cost(NamedTuple):
    positions: int
    kilobytes: float
    seconds_to_build: float
    seconds_to_verify: float


def measure(solver: Solver, board: chess.Board, options: Options, result: Result) -> Cost:
    start = time.process_time()
    problem = problem_of(board)
    certificate = certify(solver.probe(problem, options, solver.budget(options, None)), problem, result)
    built = time.process_time()
    if certificate is None:
        raise InvalidCertificate("no_certificate", result.warnings[-1].message)
    text = orjson.dumps(certificate)
    positions = verify(orjson.loads(text))
    return Cost(positions, len(text) / 1000, built - start, time.process_time() - built)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("epd", type=Path)
    parser.add_argument("--goal", choices=CHOICES["goal"], default="any")
    parser.add_argument("--time", type=float, default=1, help="seconds for each search, and as many for its proof")
    parser.add_argument("--count", type=int)
    parser.add_argument("--skip", type=int, default=0)
    args = parser.parse_args()
    lines = args.epd.read_text().splitlines()[args.skip :][: args.count]
    options = Options(goal=args.goal, time=args.time)
    costs, faults = [], 0
    with Solver() as solver:
        for board, operations in map(chess.Board.from_epd, lines):
            result = solver.solve(board, options, stated=operations.get("dm"))
            try:
                costs += [measure(solver, board, options, result)] if result.status == "mate" else []
            except InvalidCertificate as error:
                faults += 1
                print(f"{board.epd()} dm {result.mate_in}: {error.code}: {error}")
    print(f"{len(lines)} positions, {len(costs) + faults} mates, {len(costs)} verified")
    for name, values in zip(Cost._fields, zip(*costs, strict=True), strict=bool(costs)):
        print(f"{name}: median {statistics.median(values):.4g}, greatest {max(values):.6g}, total {sum(values):.6g}")
    return int(faults > 0)


if __name__ == "__main__":
    sys.exit(main())
