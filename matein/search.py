"""The search library: classic algorithms for paths, local search and games, on problems written in plain Python."""

from matein.engine.classic.chess_game import Chess
from matein.engine.classic.connect4 import ConnectFour
from matein.engine.classic.graph import Graph
from matein.engine.classic.grid import Grid
from matein.engine.classic.maze import Maze
from matein.engine.classic.queens import Queens
from matein.engine.classic.river import River
from matein.engine.classic.tictactoe import TicTacToe
from matein.engine.classic.tiles import Tiles
from matein.engine.classic.vacuum import Vacuum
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
