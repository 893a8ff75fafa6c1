// A result that is being explored, and the questions about it that are put to the solver.

import { ask, get } from "../api.js";
import { Move } from "./moves.js";

const MAX_MATE = 120;
const SLOWER = 3; // a move that loses up to so many moves is shown with its own mate
const GLANCE = { nodes: 300_000 }; // not a time, so that a busy service gives the same answer
const MAX_SECONDS = 5;

export class Puzzle {
  #result;
  #seconds;
  #length;

  constructor(result, options) {
    const bound = options.mate ?? result.stated;
    const length = result.tree?.mate_in || (result.keys.length > 1 && bound) || result.mate_in || bound;
    this.#result = result;
    this.#seconds = Math.min(options.time ?? Infinity, MAX_SECONDS);
    this.#length = length || result.no_mate_within + 1;
    this.root = Move.root(result.fen, this.#length);
    this.attacker = this.root.isAttack ? this.root.side : this.root.otherSide;
    this.lacksSolution = !result.tree && result.status !== "unknown" && Boolean(length);
    if (result.status === "mate") this.root.addLine(result);
    if (result.tree) this.#addSolution(result.tree);
  }

  /** Names the position after a move for `v1/position` and `v1/board.svg`. */
  query(move) {
    return { fen: this.#result.fen, chess960: this.#result.chess960, moves: move.path.map(({ uci }) => uci) };
  }

  position(move, signal) {
    return get("v1/position", this.query(move), signal);
  }

  async findSolution(signal) {
    const time = Math.min(this.#seconds, 1 + 4 * this.#result.seconds);
    const { tree } = await this.#solve(this.#result.fen, [], { mate: this.#length, time, tree: true }, signal);
    this.#addSolution(tree);
    this.lacksSolution = false;
  }

  /** Finds how an open move is mated or refuted. It learns nothing if the time runs out. */
  async judge(move, position, signal) {
    if (!position.moves.length) {
      Object.assign(move, { isStalemate: true, noMateWithin: Infinity });
      return;
    }
    const sign = move.isAttack ? -1 : 1;
    const solve = (length, budget) => this.#solve(position.fen, move.path, { mate: sign * length, ...budget }, signal);
    let length = move.allowed + SLOWER;
    let result = await solve(length, GLANCE);
    if (result.status !== "no_mate" && !result.shortest) {
      length = move.mateIn ?? move.allowed;
      result = length ? await solve(length) : { status: "no_mate" };
    }
    if (result.status === "mate") move.addLine(result);
    if (result.status !== "no_mate") return;
    if (move.isAttack && length) await this.#refute(move, position.moves, length, signal);
    move.noMateWithin = length;
  }

  /** Some reply is known to escape the mate. Forcing ones are asked about first, as they explain the most. */
  async #refute(move, replies, length, signal) {
    const force = ({ san }) => 4 * san.includes("#") + 2 * san.includes("x") + san.includes("+");
    const open = new Set(replies.toSorted((a, b) => force(b) - force(a)));
    for (const budget of [GLANCE, {}]) {
      for (const reply of open) {
        const options = { mate: length, goal: "any", ...budget };
        const { status, error } = await this.#solve(reply.fen, [...move.path, reply], options, signal);
        if (status === "mate") open.delete(reply);
        if (status === "no_mate" || error?.code === "game_over") {
          move.child(reply).noMateWithin = length;
          return;
        }
      }
    }
  }

  #addSolution(tree) {
    this.root.addSolution(tree);
    this.isCut = tree.cut !== null;
  }

  /** `History` holds the earlier moves of a game, where a draw by repetition hangs on them. */
  #solve(fen, moves, { mate, time = this.#seconds, ...options }, signal) {
    const { tags, chess960, rules } = this.#result;
    const history = tags.History && [tags.History, ...moves.map(({ uci }) => uci)].join(" ");
    const header = Object.entries({ FEN: fen, Variant: chess960 && "Chess960", History: history })
      .filter(([, value]) => value)
      .map(([name, value]) => `[${name} ${JSON.stringify(value)}]\n`);
    const limits = { mate: Math.max(-MAX_MATE, Math.min(mate, MAX_MATE)), time };
    return ask("v1/solve", { pgn: `${header.join("")}\n*`, rules, ...limits, ...options }, signal);
  }
}
