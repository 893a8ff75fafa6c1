"""The whole solution as composers print it."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, cast

from matein.engine.mate.solutions.tree_types import Attack, NamedMove, Tree, Variation
from matein.puzzles.write.wording import move_number

INDENT = "  "
CUTS = {
    "size": "Cut: the whole solution is too large, so play marked [...] is left out.",
    "budget": "Cut: the budget ran out, so keys, tries, set play and play marked [...] may be missing.",
}


def tree_lines(solution: Mapping[str, Any]) -> list[str]:
    """Set play, tries and keys, in that order. Replies that leave every threat standing are implied."""
    tree = cast(Tree, solution)
    ply = int(tree["attacker"] == "black")
    lines = set_play_lines(tree)
    for attack in tree["tries"]:
        lines.append(f"{numbered([attack], ply)}? but {numbered([attack['refutation']], ply + 1)}!")
        lines += indented(play_lines(attack, ply))
    for attack in tree["keys"]:
        lines += attack_lines(attack, ply, mark="!")
    lines += variation_lines(tree["variations"], 1 - ply)
    if tree["cut"]:
        lines.append(CUTS[tree["cut"]])
    return lines


def set_play_lines(tree: Tree) -> list[str]:
    lines = list(variation_lines(tree["set_play"], int(tree["attacker"] == "white")))
    return ["Set play:", *indented(lines)] if lines else []


def numbered(moves: Sequence[NamedMove], ply: int) -> str:
    return move_number(ply) + "/".join(move["san"] for move in moves)


def indented(lines: Sequence[str]) -> list[str]:
    return [INDENT + line for line in lines]


def attack_lines(attack: Attack, ply: int, mark: str = "") -> list[str]:
    head = numbered([attack], ply) + mark
    play = play_lines(attack, ply)
    if play and (attack.get("cut") or attack.get("zugzwang") or attack.get("threats") or attack["mate_in"] == 1):
        head += " " + play.pop(0)
    return [head, *indented(play)]


def play_lines(attack: Attack, ply: int) -> list[str]:
    """What follows a move of the attacker: the threat or zugzwang, then the variations."""
    if attack.get("cut"):
        return ["[...]"]
    lines = ["zugzwang"] if attack.get("zugzwang") else []
    if threats := attack.get("threats"):
        lines += answer_lines("threat:" if len(threats) == 1 else "threats:", threats, ply + 2)
    return [*lines, *variation_lines(attack.get("variations", []), ply + 1)]


def variation_lines(variations: list[Variation], ply: int) -> Iterator[str]:
    for variation in variations:
        if variation["parries"]:
            mark = " (dual)" if variation["dual"] else ""
            yield from answer_lines(numbered(variation["defences"], ply), variation["continuations"], ply + 1, mark)


def answer_lines(lead: str, attacks: list[Attack], ply: int, mark: str = "") -> list[str]:
    """Mates, or a single continuation, share the line of what they answer. Several longer ones stand below it."""
    if not attacks:
        return [lead]
    if attacks[0]["mate_in"] == 1 and "variations" not in attacks[0]:
        return [f"{lead} {numbered(attacks, ply)}{mark}"]
    lines = [line for attack in attacks for line in attack_lines(attack, ply)]
    if len(attacks) > 1:
        return [lead + mark, *indented(lines)]
    return [f"{lead} {lines[0]}", *lines[1:]]
