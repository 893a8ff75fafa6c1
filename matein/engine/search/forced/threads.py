"""Several threads on one question. They meet only in the table, where each sees what the others are working on."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle

from matein.engine.search.budget import Budget, StopFlag
from matein.engine.search.forced.driver import Driver, Undecided
from matein.engine.search.forced.prover import Prover
from matein.engine.search.game import Game

SHIFT = 500
"""After so many nodes a thread starts again from the root, and so hears what the others have decided."""


class ThreadedDriver(Driver):
    """A driver whose `prove` runs a thread for the driver's game and one for each of its `twins`.

    Every thread takes the provers of `kinds` in turn. These must keep their progress in the table.
    """

    def __init__(self, prover: Prover, twins: Sequence[Game], kinds: Sequence[type[Prover]]) -> None:
        super().__init__(prover)
        self.twins = [Driver(Prover(twin, prover.budget, prover.table)) for twin in twins]
        games = (self.game, *twins)
        self.members = [[kind(game, prover.budget, prover.table) for kind in kinds] for game in games]

    def prove(self, length: int, attacking: bool) -> int:
        self.prover.table.share(self.budget.nodes + self.budget.allowance)
        over = StopFlag()
        with ThreadPoolExecutor(len(self.twins)) as pool:
            helpers = [pool.submit(self.work, member, length, attacking, over) for member in self.members[1:]]
            answers = self.work(self.members[0], length, attacking, over)
        for helper in helpers:
            answers += helper.result()
        self.budget.raise_error()
        if not answers:
            raise Undecided
        return answers[0]

    def work(self, member: list[Prover], length: int, attacking: bool, over: StopFlag) -> list[int]:
        """The answer, if this thread finds it."""
        provers = cycle(member)
        try:
            while not over.is_set and (nodes := self.budget.reserve(SHIFT)):
                prover = next(provers)
                prover.budget = shift = Budget(self.budget.remaining, nodes, stop=over)
                try:
                    return [Driver(prover).prove(length, attacking)]
                except Undecided:
                    continue
                finally:
                    self.budget.refund(nodes - shift.nodes)
            return []
        finally:
            over.set()

    def play(self, move: int) -> None:
        super().play(move)
        for twin in self.twins:
            twin.play(move)

    def undo(self) -> None:
        super().undo()
        for twin in self.twins:
            twin.undo()
