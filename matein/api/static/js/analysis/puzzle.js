// A result that is being explored, and the questions about it that are put to the solver.

import { ask, get } from "../api.js";
import { kindOf } from "../words.js";
import { Move } from "./moves.js";

const MAX_MATE = 120;
const MAX_SECONDS = 5;

export class Puzzle {
  #result;
  #seconds;
  #length;

  constructor(result, options) {
    const kind = kindOf(result);
    const isHelp = kind[0] === "h";
    const bound = kind === "#" ? (options.mate ?? result.stated) : Math.ceil(result.stipulation.slice(kind.length));
    const length = result.tree?.mate_in || ((isHelp || result.keys.length > 1) && bound) || result.mate_in || bound;
    this.#result = result;
    this.#seconds = Math.min(options.time ?? Infinity, MAX_SECONDS);
    this.#length = length || result.no_mate_within + 1;
    const defenderStarts = isHelp && !result.stipulation.endsWith(".5");
    this.root = Move.root(result.fen, defenderStarts ? -this.#length : this.#length, kind);
    this.root.hasDeadline = Boolean(length);
    this.attacker = this.root.isAttack ? this.root.side : this.root.otherSide;
    this.lacksSolution = !isHelp && !result.tree && result.status !== "unknown" && Boolean(length);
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
    const { fen, tags, chess960, rules } = this.#result;
    const header = Object.entries({ FEN: fen, Variant: chess960 && "Chess960", History: tags.History })
      .filter(([, value]) => value)
      .map(([name, value]) => `[${name} ${JSON.stringify(value)}]\n`);
    const options = {
      rules,
      stipulation: this.#result.stipulation,
      mate: Math.min(this.#length, MAX_MATE),
      time,
      tree: true,
    };
    const { tree } = await ask("v1/solve", { pgn: `${header.join("")}\n*`, ...options }, signal);
    this.#addSolution(tree);
    this.lacksSolution = false;
  }

  /** Has the service judge an open move. It learns nothing if the time runs out. */
  async judge(move, signal) {
    const { fen, tags, chess960, rules } = this.#result;
    const length = Math.min(MAX_MATE, move.allowed + move.path.filter(({ isAttack }) => isAttack).length);
    const play = { fen, moves: move.path.map(({ uci }) => uci), chess960, history: tags.History };
    const limits = {
      rules,
      stipulation: this.#result.stipulation,
      mate: Math.sign(this.#length) * length,
      time: this.#seconds,
    };
    move.addJudgement(await ask("v1/judge", { ...play, ...limits }, signal));
  }

  #addSolution(tree) {
    this.root.addSolution(tree);
    this.isCut = tree.cut !== null;
  }
}
