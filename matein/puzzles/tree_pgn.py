"""The whole solution as PGN movetext with variations."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import cast

import chess

from matein.engine.mate.result import Result
from matein.engine.mate.tree_types import Attack, Tree, Variation
from matein.puzzles.tree_text import CUTS, move_number, set_play_lines

GOOD_MOVE = "$1"
MISTAKE = "$2"


@dataclass(slots=True)
class Node:
    san: str
    notes: list[str] = field(default_factory=list)
    """Glyphs and comments."""
    children: list["Node"] = field(default_factory=list)


def tree_movetext(result: Result) -> str:
    """The result's line, with its tree as variations. What needs a pass, threats and set play, is in comments."""
    tree = cast(Tree, result.tree)
    first_moves = [attack_node(key, GOOD_MOVE) for key in tree["keys"]]
    first_moves += [attack_node(attempt, MISTAKE) for attempt in tree["tries"]]
    first_moves += defence_nodes(tree["variations"])
    promote(first_moves, result.line)
    remarks = set_play_lines(tree) + ([CUTS[tree["cut"]]] if tree["cut"] else [])
    return " ".join([*tokens(first_moves, chess.Board(result.fen).ply()), comment(remarks)]).rstrip()


def comment(lines: list[str]) -> str:
    return "{ " + " ".join(line.strip() for line in lines) + " }" if lines else ""


def attack_node(attack: Attack, *notes: str) -> Node:
    node = Node(attack["san"], list(notes), defence_nodes(attack.get("variations", [])))
    if "refutation" in attack:
        node.children.insert(0, Node(attack["refutation"]["san"], [GOOD_MOVE]))
    if attack.get("zugzwang"):
        node.notes.append("{ zugzwang }")
    elif threats := attack.get("threats"):
        node.notes.append(comment(["threat:", "/".join(threat["san"] for threat in threats)]))
    elif attack.get("cut"):
        node.notes.append("{ cut }")
    return node


def defence_nodes(variations: list[Variation]) -> list[Node]:
    nodes = []
    for variation in sorted(variations, key=lambda variation: not variation["parries"]):
        notes = ["{ dual }"] if variation["dual"] else []
        for defence in variation["defences"]:
            answers = [attack_node(attack, *notes) for attack in variation["continuations"]]
            nodes.append(Node(defence["san"], children=answers))
    return nodes


def promote(nodes: list[Node], line: list[str]) -> None:
    """Make `line` the main line, adding the moves that a cut left out."""
    for san in line:
        nodes.sort(key=lambda node: node.san != san)
        if not nodes or nodes[0].san != san:
            nodes.insert(0, Node(san))
        nodes = nodes[0].children


def tokens(nodes: list[Node], ply: int) -> Iterator[str]:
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
