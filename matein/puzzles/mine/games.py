"""Looks at every position of a game for a mate by the side to move."""

import math
from contextlib import suppress

from matein.engine.mate.board.board import Board
from matein.engine.mate.board.history import history_tag
from matein.engine.mate.judge import mate_after
from matein.engine.mate.options import Options
from matein.engine.mate.result import InvalidInput
from matein.engine.mate.solver import MateSolver
from matein.engine.mate.stipulations.direct import DirectMate
from matein.engine.search.budget import Budget, StopFlag
from matein.engine.search.forced.bounds import LengthBounds
from matein.engine.search.forced.dfpn import ProofNumber
from matein.engine.search.forced.driver import Driver, Undecided
from matein.engine.search.forced.ids import Deepening
from matein.engine.search.game import REFUTED
from matein.puzzles.mine.difficulty import difficulty
from matein.puzzles.mine.report import MinedGame, MinedMate
from matein.puzzles.mine.themes import themes
from matein.puzzles.read.problems import read_game
from matein.puzzles.read.record import Record
from matein.puzzles.read.records import read_entry
from matein.puzzles.solving import Listener, notice_of

COMPLETE_WITHIN = 3
"""The length up to which the search is exhaustive, unless `mate` is given."""
LIKELY_NODES = 250
"""What df-pn may spend on a position that looks promising, unless `nodes` is given. All below grow with it."""
REACH = 8
"""The longest mate that it seeks, plus one for each doubling. A generous bound makes short mates easier to find."""
PATIENCE = 0.25
"""It leaves a position when the proof number has risen to this share of its nodes, as most do at once."""
NEIGHBOUR = 3
"""How many times the nodes go to a position one move from a known mate, where patience is the nodes."""
EXACT_UP_TO = 5
"""Up to this length, what is said of a mate is worth EXACT times the nodes; beyond it, ROUGH times."""
EXACT, ROUGH = 200, 2


def check_mining(options: Options) -> None:
    """Raises ValueError for options that mining cannot honour."""
    if (options.mate or 1) < 0:
        raise ValueError("mate must be above 0 for mining, which looks at both sides")
    if options.check or options.tree or options.certificate or options.split or options.stipulation:
        raise ValueError("mining does not go with check, tree, certificate, split or stipulation")


def mine_record(
    record: Record, options: Options, solver: MateSolver, stop: StopFlag | None = None, progress: Listener = None
) -> MinedGame:
    """A record is mined as far as it can be read, and never raises."""
    game = MinedGame(record.index)
    try:
        entry = read_entry(record)
        game.id, game.tags, game.movetext = entry.id, entry.tags, entry.moves
        board, reading = read_game(record, entry, game.warnings)
    except InvalidInput as fault:
        game.error = notice_of(fault, record)
        return game
    game.error = reading.faults[0] if reading.faults else None
    moves = [reading.end.pop() for _ in range(reading.plies)][::-1]
    game.fen, game.chess960, game.moves = board.fen(), board.chess960, board.spell(moves)
    budget = Budget(options.seconds, None, solver.memory, stop)
    miner = GameMiner(board, moves, options.nodes or LIKELY_NODES, solver, budget)
    game.mates = miner.mine(options.mate or COMPLETE_WITHIN)
    game.status, game.complete_within = "mate" if game.mates else "no_mate", miner.complete_within
    game.nodes, game.seconds = budget.nodes, budget.elapsed
    return game


class GameMiner:
    """A position is known by the number of `moves` played before it. One table serves the whole game."""

    def __init__(self, board: Board, moves: list[int], nodes: int, solver: MateSolver, budget: Budget) -> None:
        self.board, self.moves, self.nodes, self.solver, self.budget = board, moves, nodes, solver, budget
        self.first = board.played
        self.table = solver.empty_table()
        self.game = DirectMate(board, True)
        self.refuter = Driver(Deepening(self.game, budget, self.table))
        self.finder = Driver(ProofNumber(self.game, budget, self.table))
        self.reach = REACH + int(math.log2(max(1, nodes / LIKELY_NODES)))
        self.mates: dict[int, MinedMate] = {}
        self.complete_within = 0

    def mine(self, length: int) -> list[MinedMate]:
        """When the time is up, `complete_within` tells how far the search came."""
        places = range(len(self.moves), -1, -1)  # backwards, so that a mate is known before those that lead to it
        with suppress(Undecided):
            for bound in range(min(length, COMPLETE_WITHIN), length + 1):
                for place in places:
                    if place not in self.mates and self.go_to(place) and self.refuter.ask(bound, True) != REFUTED:
                        self.record(place, bound)
                self.complete_within = bound
            for place in places:
                self.seek(place, place + 2 in self.mates)
            for place in reversed(places):
                if place - 2 in self.mates and place + 2 not in self.mates:
                    self.seek(place, True)
        mates = [self.mates[place] for place in sorted(self.mates)]
        for place, mate in sorted(self.mates.items()):
            self.go_to(place)
            with suppress(Undecided):
                self.judge_played(place, mate)
            earlier = self.mates.get(place - 2)
            mate.run = earlier.run if earlier and earlier.outcome != "missed" else mate.ply
        return mates

    def go_to(self, place: int) -> bool:
        """Returns whether the game goes on there."""
        board, wanted = self.board, self.first + place
        while board.played > wanted:
            board.pop()
        while board.played < wanted:
            board.push(self.moves[board.played - self.first])
        if not self.game.start_at(board):
            self.table.reset()
        self.budget.allow(-1)
        return not board.is_over()

    def seek(self, place: int, is_neighbour: bool) -> None:
        if place not in self.mates and self.reach > self.complete_within and self.go_to(place):
            nodes = self.nodes * (NEIGHBOUR if is_neighbour else 1)
            if (length := self.try_to_prove(True, nodes, nodes * (1 if is_neighbour else PATIENCE))) != REFUTED:
                self.record(place, length)

    def try_to_prove(self, attacking: bool, nodes: int, patience: float) -> int:
        """The length of a mate that df-pn finds, or else REFUTED, which here proves nothing."""
        self.finder.prover.patience = patience
        self.budget.allow(nodes)
        try:
            return self.finder.ask(self.reach, attacking)
        except Undecided:
            return REFUTED
        finally:
            self.finder.prover.patience = 0

    def allow_for(self, length: int) -> int:
        """The nodes for a question about a mate of this length, which are allowed from now on."""
        nodes = self.nodes * (EXACT if length <= EXACT_UP_TO else ROUGH)
        nodes = -1 if length <= self.complete_within + 1 else nodes
        self.budget.allow(nodes)
        return nodes

    def record(self, place: int, length: int) -> None:
        """Describe the mate that has just been proved here. Raises Undecided if the time is up."""
        board, bounds = self.board, LengthBounds(length, True, True)
        if length > self.complete_within + 1 and length > COMPLETE_WITHIN:
            bounds.reduce_upper(self.finder, length, self.nodes // 2, None)
        bounds.raise_lower(self.refuter, self.allow_for(bounds.proved or 0), None)
        if not bounds.proved:
            raise Undecided
        line, line_uci = board.spell(bounds.line), [board.uci(move) for move in bounds.line]
        self.solver.confirm(board, line_uci, 0)
        side = "white" if board.white_to_move else "black"
        mate = MinedMate(board.ply, board.fen(), side, bounds.proved, bounds.is_shortest, line[:1], line, line_uci)  # type: ignore[arg-type]
        mate.themes, mate.difficulty = themes(board, bounds.line), difficulty(board, bounds.line)
        mate.history = history_tag(board) if board.repeated() else None
        if place:
            mate.previous_uci = board.uci(board.pop())
            mate.previous_fen = board.fen()
            board.push(self.moves[place - 1])
        self.mates[place] = mate
        self.allow_for(bounds.proved)
        with suppress(Undecided):
            mate.unique = bounds.is_shortest and self.is_unique(bounds.line)

    def is_unique(self, line: list[int]) -> bool:
        """The later turns come first, as they cost least."""
        if len(line) == 1:
            return True
        self.refuter.play(line[0])
        self.refuter.play(line[1])
        try:
            rest_is_unique = self.is_unique(line[2:])
        finally:
            self.refuter.undo()
            self.refuter.undo()
        length = len(line) // 2 + 1
        others = (move for move in self.refuter.candidates(length) if move != line[0])
        return rest_is_unique and not any(self.refuter.wins_with(move, length) for move in others)

    def judge_played(self, place: int, mate: MinedMate) -> None:
        """Raises Undecided, and then leaves the outcome unknown."""
        if place == len(self.moves):
            return
        move, allowed = self.moves[place], mate.mate_in - 1
        mate.played, mate.outcome = self.board.san(move), "unknown"
        later = REFUTED
        if mate.played != mate.line[0] and (place + 2 in self.mates or place + 2 > len(self.moves)):
            self.finder.play(move)  # otherwise the game itself shows a defence after which no mate was found
            later = self.try_to_prove(False, self.nodes * NEIGHBOUR, 0)
            self.finder.undo()
        self.allow_for(mate.mate_in)
        if mate.played == mate.line[0] or 0 <= later <= allowed:
            mate.outcome = "kept"
            return
        looked = max(allowed, min(self.complete_within, COMPLETE_WITHIN))
        if (exact := mate_after(self.refuter, move, looked, True)) != REFUTED:
            mate.outcome, mate.after = ("kept", None) if exact <= allowed else ("slowed", exact + 1)
        else:
            mate.outcome, mate.after = ("missed", looked + 1) if later == REFUTED else ("slowed", later + 1)
