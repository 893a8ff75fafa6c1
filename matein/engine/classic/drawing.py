"""What the problems' drawings share."""

from collections.abc import Callable, Sequence
from typing import Any

SHOWN = 40
WIDTH = 78


def abridged(count: int) -> list[int | None]:
    """The indexes of the steps to show; None stands for those left out."""
    return list(range(count)) if count <= SHOWN else [*range(SHOWN // 2), None, *range(count - SHOWN // 2, count)]


def step_list(states: Sequence[Any], actions: Sequence[str], draw: Callable[[Any], str]) -> str:
    """A state on each line, beside the action that led to it."""
    labels = ["start", *actions]
    return "\n".join("..." if i is None else f"{draw(states[i])}   {labels[i]}" for i in abridged(len(states)))


def film(states: Sequence[Any], actions: Sequence[Any], draw: Callable[[Any], list[str]]) -> str:
    """States of several lines each, side by side, under the actions that led to them."""
    labels = ["start", *map(str, actions)]
    height = len(draw(states[0]))
    frames = [["...", *[""] * height] if i is None else [labels[i], *draw(states[i])] for i in abridged(len(states))]
    width = max(len(line) for frame in frames for line in frame) + 3
    across = max(1, WIDTH // width)
    strips = [zip(*frames[i : i + across], strict=True) for i in range(0, len(frames), across)]
    return "\n\n".join("\n".join("".join(cell.ljust(width) for cell in row).rstrip() for row in s) for s in strips)
