// What problems and algorithms are called. One that is not listed here goes by its name in the API.

import { capitalized } from "../words.js";

const PROBLEMS = { queens: "N queens", tiles: "Sliding tiles", tictactoe: "Tic-tac-toe", connect4: "Connect Four" };
const ALGORITHMS = {
  bfs: "Breadth-first",
  dfs: "Depth-first",
  ids: "Iterative deepening",
  ucs: "Uniform cost",
  astar: "A*",
  idastar: "IDA*",
  "hill-climbing": "Hill climbing",
  alphabeta: "Alpha-beta",
  "alphabeta-win": "Alpha-beta prover",
  mcts: "Monte Carlo",
  dfpn: "Proof-number",
};

export const problemName = (name) => PROBLEMS[name] ?? capitalized(name);
export const algorithmName = (name) => ALGORITHMS[name] ?? capitalized(name);
