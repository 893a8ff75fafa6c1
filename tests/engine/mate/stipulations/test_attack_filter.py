"""The mate-in-two shortcut rules moves out unmade; asking after each move in turn does not."""

from itertools import chain

from matein.engine.mate.stipulations.direct import DirectMate
from matein.engine.search.budget import Budget
from matein.engine.search.forced.driver import Driver
from matein.engine.search.forced.ids import Deepening
from matein.engine.search.forced.table import Table
from tests.support.positions import compositions, played


def test_screening_loses_no_mate():
    table, mates = Table(0), 0
    for board in chain(compositions(7, 400, most=14), played(8, 1), played(9, 1, chess960=True)):
        driver = Driver(Deepening(DirectMate(board), Budget(), table))
        for attack in driver.moves()[::3]:
            driver.play(attack)
            for defence in driver.moves()[::3]:
                driver.play(defence)
                expected = any(driver.wins_with(move, 2) for move in driver.moves())
                table.reset()
                assert driver.holds(2) == expected, (board.fen(), attack, defence)
                mates += expected
                driver.undo()
            driver.undo()
    assert mates > 1000
