"""Selection, crossover and mutation for the genetic algorithm."""

from collections.abc import Sequence
from random import Random
from typing import Any, Literal

Selection = Literal["rank", "roulette"]
Mutation = Literal["swap", "reset", "scramble"]
Genome = tuple[Any, ...]


def by_rank(costs: list[float]) -> list[float]:
    """The chances to breed, given costs in rising order: n for the best, down to 1 for the worst."""
    return list(range(len(costs), 0, -1))


def by_fitness(costs: list[float]) -> list[float]:
    """The roulette wheel. Even a state of infinite cost keeps a sliver of it."""
    return [1 / (1 + cost) + 1e-300 for cost in costs]


def cross(mother: Genome, father: Genome, points: int, random: Random) -> Genome:
    """Copy one parent, and change to the other at each of so many random places."""
    if points == 1:
        cuts = [1 + int(random.random() * (len(mother) - 1))]  # the usual case, without the slow `sample`
    else:
        cuts = sorted(random.sample(range(1, len(mother)), min(points, len(mother) - 1)))
    for cut in cuts:
        mother, father = mother[:cut] + father[cut:], father[:cut] + mother[cut:]
    return mother


def swap(genome: Genome, genes: Sequence[Any], random: Random) -> Genome:
    """Exchange two places."""
    child = list(genome)
    one, other = place(genome, random), place(genome, random)
    child[one], child[other] = child[other], child[one]
    return tuple(child)


def reset(genome: Genome, genes: Sequence[Any], random: Random) -> Genome:
    """Give one place a random gene."""
    child = list(genome)
    child[place(genome, random)] = genes[place(genes, random)]
    return tuple(child)


def scramble(genome: Genome, genes: Sequence[Any], random: Random) -> Genome:
    """Shuffle a random stretch."""
    first, last = sorted((place(genome, random), place(genome, random)))
    stretch = list(genome[first : last + 1])
    random.shuffle(stretch)
    return (*genome[:first], *stretch, *genome[last + 1 :])


def place(items: Sequence[Any], random: Random) -> int:
    """Like `randrange(len(items))`, in a third of the time."""
    return int(random.random() * len(items))


SELECTIONS = {"rank": by_rank, "roulette": by_fitness}
MUTATIONS = {"swap": swap, "reset": reset, "scramble": scramble}
