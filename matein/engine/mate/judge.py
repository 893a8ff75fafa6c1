"""What one move is worth: whether it keeps the mate, in how many, and the best answer to it."""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Literal

from matein.engine.mate.board.board import FIFTY_MOVES, Board
from matein.engine.mate.options import MAX_MATE, Options
from matein.engine.mate.problem import Problem, choose_rules
from matein.engine.mate.result import InvalidInput, Result
from matein.engine.mate.solver import MateSolver
from matein.engine.mate.stipulations.stipulation import Stipulation
from matein.engine.search.budget import Budget, StopFlag
from matein.engine.search.forced.driver import Driver, Undecided
from matein.engine.search.game import REFUTED

Draw = Literal["stalemate", "fifty_moves", "repetition"]

SLOWER = 3
"""A move that loses up to so many moves is given with its own mate, if a glance finds that."""
GLANCE_NODES = 1000
"""Or twice what the verdict took, if that is more."""


@dataclass
class Judgement:
    """Lengths count the attacker's moves after the one that is judged."""

    move: str
    """In SAN."""
    role: Literal["attack", "defence"]
    fen: str
    """The position after it."""
    verdict: Literal["best", "slower", "fails", "weaker", "unknown"] = "unknown"
    mate_in: int | None = None
    """The mate that is proved; 0 if the move is the attacker's last."""
    shortest: bool = False
    """Whether no quicker mate follows the move."""
    within: int | None = None
    """Without a mate: the length within which it is proved that there is none."""
    reply: str | None = None
    """The longest defence or the refutation; after a defence, the attacker's next move."""
    reply_uci: str | None = None
    line: list[str] = field(default_factory=list)
    """From the reply to checkmate."""
    line_uci: list[str] = field(default_factory=list)
    draw: Draw | None = None
    """The rule that saves the defender, if one does."""


def draw_in(board: Board, rules: str) -> Draw | None:
    """The rule under which the game has ended, or the defender may end it."""
    if board.is_over():
        return None if board.is_check() else "stalemate"
    if rules != "game":
        return None
    return "fifty_moves" if board.clock >= FIFTY_MOVES else "repetition" if board.occurrences(0) > 2 else None


def mate_after(probe: Driver, move: int, allowed: int, is_attack: bool) -> int:
    """The attacker's shortest mate after the move, within `allowed`, or REFUTED. Raises Undecided."""
    probe.play(move)
    try:
        return probe.shortest(allowed, not is_attack)
    finally:
        probe.undo()


def refutation(probe: Driver, allowed: int) -> int:
    """A defence after which there is no mate within `allowed`; 0 if a draw saves the defender without a move."""
    probe.ask(allowed, False)
    moves = [probe.prover.best] if probe.prover.best else probe.moves()
    return next((move for move in moves if mate_after(probe, move, allowed, False) == REFUTED), 0)


def judge_move(
    board: Board, moves: list[int], options: Options, solver: MateSolver, stop: StopFlag | None = None
) -> Judgement:
    """Judge the last of the moves. `options.mate` counts from `board`. Raises InvalidInput if the game was over."""
    asked = options.applied_to(Stipulation())
    rules, board = choose_rules(board, options.rules) if asked.kind == "#" else "composition", board.copy()
    for move in moves[:-1]:
        board.push(move)
    is_attack = (len(moves) % 2 == 1) == (asked.attacker != "opponent")
    earlier_attacks = (len(moves) - is_attack) // 2
    left = asked.length and max(1, asked.length - earlier_attacks)
    judge = MoveJudge(board, rules, replace(options, goal="shortest"), solver, stop, asked.kind)
    return (judge.judge_help if asked.is_help else judge.judge)(moves[-1], is_attack, left)


class MoveJudge:
    """The position before the move gets half of the time, and all that follows it the other half."""

    def __init__(
        self, board: Board, rules: str, options: Options, solver: MateSolver, stop: StopFlag | None, kind: str
    ) -> None:
        self.kind = kind
        self.board, self.rules, self.options, self.solver, self.stop = board, rules, options, solver, stop
        self.budget = solver.budget(options, stop, options.seconds / 2)

    def search(self, stipulation: Stipulation, rules: str | None = None) -> Result:
        problem = Problem(self.board, stipulation._replace(kind=self.kind), rules or self.rules)
        return self.solver.search(problem, self.options, self.budget)

    def probe(self, budget: Budget, attacker_moves: bool = False) -> Driver:
        stipulation = Stipulation(None, "mover" if attacker_moves else "opponent", self.kind)
        return self.solver.probe(Problem(self.board, stipulation, self.rules), self.options, budget)

    def is_met(self, was_attack: bool) -> bool:
        """Whether the last move has ended the game as it is stipulated."""
        is_right_side = was_attack != Stipulation(kind=self.kind).is_self
        return is_right_side and self.board.is_over() and self.board.is_check() == (self.kind[-1] == "#")

    def forced_end(self) -> list[int]:
        """The defender's move that meets a selfmate, if there is no other kind."""
        if not Stipulation(kind=self.kind).is_self or self.board.is_over():
            return []
        probe = self.probe(Budget())
        return probe.line(0, False, True) if probe.ask(0, False) == 0 else []

    def judge_help(self, move: int, is_attack: bool, left: int | None) -> Judgement:
        """A move is best if some solution goes on from it."""
        san, allowed = self.board.san(move), (left or 1) - is_attack
        self.board.push(move)
        judged = Judgement(san, "attack" if is_attack else "defence", self.board.fen(), "fails", within=allowed)
        if self.is_met(is_attack):
            return replace(judged, verdict="best", mate_in=0, shortest=True, within=None)
        if allowed and not self.board.is_over():
            self.options = replace(self.options, goal="any")
            result = self.search(Stipulation(allowed, "opponent" if is_attack else "mover"))
            if result.status != "no_mate":
                judged.verdict, judged.within = "best" if result.line else "unknown", None
            if result.line:
                judged.mate_in, judged.shortest = result.mate_in, True
                self.set_line(judged, result.line, result.line_uci)
        return judged

    def judge(self, move: int, is_attack: bool, left: int | None) -> Judgement:
        if self.kind == "r#" and move not in self.probe(self.budget, is_attack).moves():
            raise InvalidInput("illegal_move", f"{self.board.san(move)} passes over a mate, which a reflexmate forbids")
        has_no_choice = not is_attack and bool(self.forced_end())
        before = self.search(Stipulation(left, "mover" if is_attack else "opponent") if left else Stipulation())
        is_attack = before.mate_in > 0 if before.mate_in else is_attack
        san = self.board.san(move)
        self.board.push(move)
        self.budget = self.solver.budget(self.options, self.stop, self.options.seconds / 2)
        judged = Judgement(san, "attack" if is_attack else "defence", self.board.fen())
        best = 0 if has_no_choice else abs(before.mate_in or 0) or left
        allowed = best and best - is_attack
        self.find_mate(judged, is_attack, allowed)
        if is_attack and judged.within is not None:
            self.look_further(judged, judged.within, before.nodes)
            judged.verdict = "fails" if judged.mate_in is None else "slower"
        elif judged.within is not None or (is_attack and judged.mate_in is not None):
            is_best = not is_attack or before.no_mate_within >= (judged.mate_in or 0)
            judged.verdict = "best" if is_best else "unknown"
        elif judged.mate_in is not None:
            is_weaker = before.status == "no_mate" or (before.shortest and judged.mate_in != best)
            is_longest = before.mate_in is not None and judged.shortest and judged.mate_in == best
            judged.verdict = "weaker" if is_weaker else "best" if is_longest else "unknown"
        return judged

    def find_mate(self, judged: Judgement, is_attack: bool, allowed: int | None) -> None:
        """Set `mate_in` or else, if there is no mate within `allowed`, `within`."""
        if self.is_met(is_attack):
            judged.mate_in, judged.shortest = 0, True
            return
        judged.draw = draw_in(self.board, self.rules)
        if is_attack and (end := self.forced_end()):
            judged.mate_in, judged.shortest = 0, True
            self.set_line(judged, self.board.spell(end), [self.board.uci(end[0])])
        elif judged.draw or self.board.is_checkmate():
            judged.within = MAX_MATE
        elif allowed == 0:
            judged.within = 0
        else:
            stipulation = Stipulation(allowed, "opponent" if is_attack else "mover")
            result = self.search(stipulation)
            if result.mate_in:
                judged.mate_in, judged.shortest = abs(result.mate_in), result.shortest
                self.set_line(judged, result.line, result.line_uci)
            elif result.status == "no_mate":
                judged.within, judged.draw = allowed or MAX_MATE, self.coming_draw(stipulation)

    def coming_draw(self, stipulation: Stipulation) -> Draw | None:
        """The rule that alone stands in the way of the mate."""
        may_run_out = self.board.clock + 2 * (stipulation.length or 0) >= FIFTY_MOVES
        if self.rules != "game" or not stipulation.length or not (may_run_out or self.board.repeated()):
            return None
        if self.search(stipulation, "composition").status != "mate":
            return None
        return "fifty_moves" if may_run_out else "repetition"

    def look_further(self, judged: Judgement, refuted: int, spent: int) -> None:
        """For an attack that does not mate in time: its later mate, or else its refutation."""
        if refuted == MAX_MATE:
            return
        nodes = max(GLANCE_NODES, 2 * (spent + self.budget.nodes))
        glance, later = self.probe(Budget(self.budget.remaining, nodes, stop=self.stop)), None
        with suppress(Undecided):
            for length in range(refuted + 1, min(refuted + SLOWER, MAX_MATE) + 1):
                if glance.ask(length, False) != REFUTED:
                    later = length
                    break
                judged.within = refuted = length
        probe = self.probe(self.budget)
        with suppress(Undecided):
            if later:
                line = probe.line(later, False, True)
                judged.mate_in, judged.shortest, judged.within, judged.draw = later, True, None, None
                self.set_line(judged, self.board.spell(line), [self.board.uci(move) for move in line])
            elif reply := refutation(probe, refuted):
                judged.reply, judged.reply_uci = self.board.san(reply), self.board.uci(reply)

    def set_line(self, judged: Judgement, line: list[str], line_uci: list[str]) -> None:
        judged.line, judged.line_uci, judged.reply, judged.reply_uci = line, line_uci, line[0], line_uci[0]
