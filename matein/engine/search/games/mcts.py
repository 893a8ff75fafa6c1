# cython: infer_types=True
"""Monte Carlo tree search with UCB1."""

import cython
from cython.cimports.libc.math import log, sqrt
from cython.cimports.matein.engine.search.game import MAX_MOVES, Game, Move
from cython.cimports.matein.engine.search.games.adapter import scramble
from cython.cimports.matein.engine.search.games.mcts import Twig
from cython.cimports.matein.engine.search.run import Array, Run

from matein.engine.search.outcome import Outcome


def mcts(
    game: Game,
    run: Run,
    max_plies: int,
    *,
    playouts: int = 10_000,
    exploration: float = 2**0.5,
    rollout: int | None = None,
) -> Outcome:
    """Monte Carlo tree search. Random play goes on to the end, or for `rollout` plies and a guess."""
    search = MonteCarlo(game, run, max_plies, exploration, max_plies if rollout is None else min(rollout, max_plies))
    for _ in range(playouts):
        search.playout()
        if run.budget.exhausted:
            break
    line = []
    twig = best = search.most_visited(0)
    while twig:
        line.append(search.twigs[twig].move)
        twig = search.most_visited(twig)
    if best:
        value = 2 * search.twigs[best].reward / search.twigs[best].visits - 1
        return Outcome("unknown" if run.budget.exhausted else "solved", line, value=value)
    if run.budget.exhausted or search.twigs[0].children:
        return Outcome("unknown")
    return Outcome("solved", value=game.result(), optimal=True)


class MonteCarlo:
    def __init__(self, game: Game, run: Run, max_plies: int, exploration: float, rollout_plies: int) -> None:
        self.game, self.run = game, run
        self.max_plies, self.exploration, self.rollout_plies = max_plies, exploration, rollout_plies
        self.dice = run.random.getrandbits(64)
        self.room = Array(cython.sizeof(Twig))
        self.count, self.ply = 1, 0
        self.expand(0)

    def playout(self) -> cython.void:
        """Select, expand, simulate, and back the reward up."""
        if self.run.spend(self.count):
            return
        leaf: cython.int = 0
        while self.twigs[leaf].children and not self.run.budget.exhausted:
            leaf = self.select(leaf)
            self.descend(self.twigs[leaf].move)
            if self.twigs[leaf].visits == 1 and self.ply < self.max_plies:
                self.expand(leaf)
        reward = (1 - self.simulate()) / 2
        while self.ply:
            self.game.undo()
            self.ply -= 1
        while not self.run.budget.exhausted:
            self.twigs[leaf].visits += 1
            self.twigs[leaf].reward += reward
            if leaf == 0:
                break
            leaf, reward = self.twigs[leaf].parent, 1 - reward

    def descend(self, move: Move) -> cython.void:
        self.game.play(move)
        self.ply += 1
        self.run.spend(self.count)

    def select(self, parent: cython.int) -> cython.int:
        """The child with the highest upper confidence bound."""
        twigs = self.twigs
        spread = self.exploration * sqrt(log(twigs[parent].visits))
        best: cython.int = 0
        highest: cython.double = -1
        child: cython.int
        for child in range(twigs[parent].first_child, twigs[parent].first_child + twigs[parent].children):
            if twigs[child].visits == 0:
                return child
            bound = twigs[child].reward / twigs[child].visits + spread / sqrt(twigs[child].visits)
            if bound > highest:
                best, highest = child, bound
        return best

    def expand(self, leaf: cython.int) -> cython.void:
        moves = cython.declare(Move[MAX_MOVES])
        count = self.game.moves(moves)
        self.room.reserve(self.count + count)
        self.twigs = cython.cast(cython.pointer[Twig], self.room.items)
        self.run.budget.fits(self.room.size() * 3 // 2)  # as it will be once it grows again
        self.twigs[leaf].first_child, self.twigs[leaf].children = self.count, count
        for i in range(count):
            self.twigs[self.count] = Twig(reward=0, visits=0, parent=leaf, first_child=0, children=0, move=moves[i])
            self.count += 1

    def simulate(self) -> cython.double:
        """Play at random, and return how that ends for the side now to move."""
        moves = cython.declare(Move[MAX_MOVES])
        last_ply = min(self.ply + self.rollout_plies, self.max_plies)
        side: cython.int = 1
        while count := self.game.moves(moves):
            if self.ply == last_ply or self.run.budget.exhausted:
                return side * self.game.evaluate()
            self.dice += 1
            self.descend(moves[(scramble(self.dice) >> 32) * count >> 32])
            side = -side
        return side * self.game.result()

    def most_visited(self, parent: cython.int) -> cython.int:
        """The child to play, or 0 if none has been visited."""
        best: cython.int = 0
        most: cython.int = 0
        first = self.twigs[parent].first_child
        for child in range(first, first + self.twigs[parent].children):
            if self.twigs[child].visits > most:
                best, most = child, self.twigs[child].visits
        return best
