"""The search library: classic algorithms for paths, local search and games, on problems written in plain Python."""

from matein.engine.problems.chess_game import Chess
from matein.engine.problems.connect4 import ConnectFour
from matein.engine.problems.graph import Graph
from matein.engine.problems.grid import Grid
from matein.engine.problems.maze import Maze
from matein.engine.problems.queens import Queens
from matein.engine.problems.river import River
from matein.engine.problems.tictactoe import TicTacToe
from matein.engine.problems.tiles import Tiles
from matein.engine.problems.vacuum import Vacuum
from matein.engine.search.algorithms import search
from matein.engine.search.budget import Budget, StopFlag
from matein.engine.search.outcome import Outcome
from matein.engine.search.problem import GameProblem, LocalProblem, PathProblem
from matein.engine.search.step import Step

__all__ = [
    "Budget",
    "Chess",
    "ConnectFour",
    "GameProblem",
    "Graph",
    "Grid",
    "LocalProblem",
    "Maze",
    "Outcome",
    "PathProblem",
    "Queens",
    "River",
    "Step",
    "StopFlag",
    "TicTacToe",
    "Tiles",
    "Vacuum",
    "search",
]
