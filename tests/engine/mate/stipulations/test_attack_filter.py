"""The mate-in-two shortcut rules moves out unmade; asking after each move in turn does not."""

from itertools import chain

from matein.engine.search.forced.table import Table
from tests.support.boards import driver_for
from tests.support.positions import compositions, played


def test_the_filter_loses_no_mate():
    table, mates = Table(0), 0
    for board in chain(compositions(7, 400, most=14), played(8, 1), played(9, 1, chess960=True)):
        driver = driver_for(board, table=table)
        for attack in driver.moves()[::3]:
            driver.play(attack)
            for defence in driver.moves()[::3]:
                driver.play(defence)
                keys = {move for move in driver.moves() if driver.wins_with(move, 2)}
                table.reset()
                assert (driver.ask(2, True) > 0) == bool(keys), (board.fen(), attack, defence)
                assert keys <= set(driver.candidates(2)), (board.fen(), attack, defence)
                mates += bool(keys)
                driver.undo()
            driver.undo()
    assert mates > 1000
