"""The whole solution as PGN movetext with variations."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import cast

from matein.engine.mate.result import Result
from matein.engine.mate.solutions.tree_types import Attack, Tree, Variation
from matein.puzzles.write.tree_text import CUTS, set_play_lines
from matein.puzzles.write.wording import first_ply, move_number

GOOD_MOVE = "$1"
MISTAKE = "$2"


@dataclass(slots=True)
class MoveNode:
    san: str
    notes: list[str] = field(default_factory=list)
    """Glyphs and comments."""
    children: list["MoveNode"] = field(default_factory=list)


def tree_movetext(result: Result) -> str:
    """The result's line, with its tree as variations. What needs a pass, threats and set play, is in comments."""
    tree = cast(Tree, result.tree)
    first_moves = [attack_node(key, GOOD_MOVE) for key in tree["keys"]]
    first_moves += [attack_node(attempt, MISTAKE) for attempt in tree["tries"]]
    first_moves += defence_nodes(tree["variations"])
    promote(first_moves, result.line)
    remarks = set_play_lines(tree) + ([CUTS[tree["cut"]]] if tree["cut"] else [])
    return " ".join([*tokens(first_moves, first_ply(result.fen or "")), comment(remarks)]).rstrip()


def solutions_movetext(result: Result) -> str:
    """Those of help play: the first as the main line, and the others as variations."""
    first_moves: list[MoveNode] = []
    for line in reversed(result.solutions or []):
        promote(first_moves, line)
    return " ".join(tokens(first_moves, first_ply(result.fen or "")))


def comment(lines: list[str]) -> str:
    return "{ " + " ".join(line.strip() for line in lines) + " }" if lines else ""


def attack_node(attack: Attack, *notes: str) -> MoveNode:
    node = MoveNode(attack["san"], list(notes), defence_nodes(attack.get("variations", [])))
    if "refutation" in attack:
        node.children.insert(0, MoveNode(attack["refutation"]["san"], [GOOD_MOVE]))
    if attack.get("zugzwang"):
        node.notes.append("{ zugzwang }")
    elif threats := attack.get("threats"):
        node.notes.append(comment(["threat:", "/".join(threat["san"] for threat in threats)]))
    elif attack.get("cut"):
        node.notes.append("{ cut }")
    return node


def defence_nodes(variations: list[Variation]) -> list[MoveNode]:
    nodes = []
    for variation in sorted(variations, key=lambda variation: not variation["parries"]):
        notes = ["{ dual }"] if variation["dual"] else []
        for defence in variation["defences"]:
            answers = [attack_node(attack, *notes) for attack in variation["continuations"]]
            nodes.append(MoveNode(defence["san"], children=answers))
    return nodes


def promote(nodes: list[MoveNode], line: list[str]) -> None:
    """Make `line` the main line, adding the moves that a cut left out."""
    for san in line:
        nodes.sort(key=lambda node: node.san != san)
        if not nodes or nodes[0].san != san:
            nodes.insert(0, MoveNode(san))
        nodes = nodes[0].children


def tokens(nodes: list[MoveNode], ply: int) -> Iterator[str]:
    interrupted = True
    while nodes:
        main, *alternatives = nodes
        if interrupted or ply % 2 == 0:
            yield move_number(ply)
        yield main.san
        yield from main.notes
        for node in alternatives:
            yield from ("(", *tokens([node], ply), ")")
        interrupted = bool(main.notes or alternatives)
        nodes, ply = main.children, ply + 1
