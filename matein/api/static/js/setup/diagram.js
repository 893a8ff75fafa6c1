// A position that is being set up, and its FEN.

import { SQUARES } from "../analysis/board.js";

/** The men that each right to castle needs at home. */
const CASTLING = { K: { e1: "K", h1: "R" }, Q: { e1: "K", a1: "R" }, k: { e8: "k", h8: "r" }, q: { e8: "k", a8: "r" } };

export class Diagram {
  /** The letter of the man on each square that has one. */
  men = new Map();

  constructor(fen) {
    const [placement, turn = "w", castling = "KQkq", enPassant = "-"] = fen.trim().split(/\s+/);
    const letters = placement.replace(/\d/g, (count) => ".".repeat(count)).replaceAll("/", "");
    for (const [place, square] of SQUARES.entries()) {
      if (/[pnbrqk]/i.test(letters[place] ?? "")) this.men.set(square, letters[place]);
    }
    [this.turn, this.enPassant] = [turn === "b" ? "b" : "w", enPassant];
    /** As composers assume, a king and a rook at home may castle unless it is said that they may not. */
    this.forbidden = new Set(this.possibleCastling.filter((right) => !castling.includes(right)));
  }

  get possibleCastling() {
    const isAtHome = ([square, letter]) => this.men.get(square) === letter;
    return Object.keys(CASTLING).filter((right) => Object.entries(CASTLING[right]).every(isAtHome));
  }

  get fen() {
    const ranks = SQUARES.map((square) => this.men.get(square) ?? ".")
      .join("")
      .match(/.{8}/g);
    const castling = this.possibleCastling.filter((right) => !this.forbidden.has(right)).join("") || "-";
    return `${ranks.join("/").replace(/\.+/g, (gap) => gap.length)} ${this.turn} ${castling} ${this.enPassant} 0 1`;
  }

  /** No letter, or that of the man who is there, empties the square. A king leaves his old one. */
  put(square, letter) {
    const isRemoval = !letter || this.men.get(square) === letter;
    for (const [other, there] of this.men) {
      if (other === square || (!isRemoval && there === letter && /k/i.test(letter))) this.men.delete(other);
    }
    if (!isRemoval) this.men.set(square, letter);
    this.enPassant = "-";
  }
}
