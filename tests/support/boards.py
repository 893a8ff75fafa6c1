"""The engine's own objects, from python-chess's boards and from FENs."""

from matein.engine.mate.board.conversion import board_from
from matein.engine.mate.problem import Problem
from matein.engine.mate.stipulations.direct import DirectMate
from matein.engine.mate.stipulations.stipulation import direct_mate
from matein.engine.search.budget import Budget
from matein.engine.search.forced.driver import Driver
from matein.engine.search.forced.ids import Deepening
from matein.engine.search.forced.table import Table


def problem_of(position, length=None):
    return Problem(board_from(position, []), direct_mate(length))


def driver_for(position, prover=Deepening, table=None, draw_rules=False, shortcuts=True):
    game = DirectMate(board_from(position, []), draw_rules)
    if not shortcuts:
        game.shortcut_length = 0
    return Driver(prover(game, Budget(), table or Table(0)))
