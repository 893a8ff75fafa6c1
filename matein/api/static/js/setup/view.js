// Sets up a position man by man, with its stipulation. The address always holds both.

import { SQUARES, piecePicture } from "../analysis/board.js";
import { address, boardPicture, get, request } from "../api.js";
import { errorBox, fill, h, icon, selectBox } from "../dom.js";
import { latestOnly } from "../tasks.js";
import { Diagram } from "./diagram.js";

const EMPTY = "8/8/8/8/8/8/8/8 w";
const START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w";
const MEN = { k: "king", q: "queen", r: "rook", b: "bishop", n: "knight", p: "pawn" };
const KINDS = {
  "#": "Mate",
  "h#": "Helpmate",
  "s#": "Selfmate",
  "r#": "Reflexmate",
  "=": "Stalemate",
  "h=": "Helpstalemate",
  "s=": "Selfstalemate",
};
const RIGHTS = { K: "White O-O", Q: "White O-O-O", k: "Black O-O", q: "Black O-O-O" };

const nameOf = (letter) => `${letter in MEN ? "Black" : "White"} ${MEN[letter.toLowerCase()]}`;

export async function setUpView(signal, _, query) {
  document.title = "Set up a position · matein";
  return new Editor(query, signal).element;
}

class Editor {
  #error = errorBox();
  #picture = h("div.picture");
  #squares = SQUARES.map((square) => h("button", { "data-square": square, onclick: () => this.#put(square) }));
  #palette = [..."KQRBNP", null, ..."kqrbnp"].map((letter) => this.#tool(letter));
  #turn = selectBox(
    { onchange: () => this.#change({ turn: this.#turn.value, enPassant: "-" }) },
    { w: "White", b: "Black" },
  );
  #fen = h("input", { spellcheck: "false", onchange: () => this.#load(this.#fen.value) });
  #castling = h("div.row.wrapping");
  #held = "K";
  #kind;
  #length;
  #diagram;
  #signal;
  #nextPicture;

  constructor(query, signal) {
    const [, kind = "#", length] = query.get("stipulation")?.match(/^(\w?[#=])(.*)/) ?? [];
    const onchange = () => this.#change(this.#helpersTurn());
    [this.#signal, this.#nextPicture] = [signal, latestOnly(signal)];
    this.#kind = selectBox({ onchange }, KINDS, kind);
    this.#length = h("input", { type: "number", step: 0.5, value: length, placeholder: "Any", onchange });
    const field = (label, control) => h("label.field", label, control);
    const reset = (label, fen) => h("button", { type: "button", onclick: () => this.#load(fen) }, label);
    const form = h(
      "form.card",
      { onsubmit: (event) => this.#solve(event) },
      h("h1", "Set up a position"),
      h("p.muted", "Choose a man, then its squares. Choosing a square again empties it."),
      h("div.fields", field("Stipulation", this.#kind), field("Moves", this.#length), field("To move", this.#turn)),
      this.#castling,
      field("FEN", this.#fen),
      this.#error.element,
      h("div.row.wrapping", h("button.primary", "Solve"), reset("Clear", EMPTY), reset("Start position", START)),
    );
    const board = h("div.board", this.#picture, h("div.squares", this.#squares));
    this.element = h(
      "div.setup",
      board,
      h("div.card.palette", { role: "group", "aria-label": "Men" }, this.#palette),
      form,
    );
    this.#hold("K");
    this.#load(query.get("fen") ?? EMPTY);
  }

  /** The button for a man, or for none. */
  #tool(letter) {
    const label = letter ? nameOf(letter) : "Remove";
    const attributes = { value: letter ?? "", title: label, "aria-label": label, onclick: () => this.#hold(letter) };
    const button = h(letter ? "button" : "button.eraser", attributes, letter ?? icon("trash"));
    if (letter) piecePicture(letter).then((picture) => fill(button, picture), this.#error.show);
    return button;
  }

  #hold(letter) {
    this.#held = letter;
    for (const button of this.#palette) button.ariaPressed = button.value === (letter ?? "");
  }

  /** Black begins a helpmate, unless it has half a move more. */
  #helpersTurn() {
    return this.#kind.value[0] === "h" ? { turn: this.#length.value % 1 ? "w" : "b" } : {};
  }

  get #stipulation() {
    return this.#kind.value + this.#length.value;
  }

  #load(fen) {
    this.#diagram = new Diagram(fen);
    this.#change();
  }

  #put(square) {
    this.#diagram.put(square, this.#held);
    this.#change();
  }

  #change(fields = {}) {
    const { fen, turn, men, possibleCastling, forbidden } = Object.assign(this.#diagram, fields);
    const toggle = (right) => this.#change(forbidden.delete(right) ? {} : { forbidden: forbidden.add(right) });
    const box = (right) =>
      h(
        "label.check",
        h("input", { type: "checkbox", checked: !forbidden.has(right), onchange: () => toggle(right) }),
        RIGHTS[right],
      );
    [this.#fen.value, this.#turn.value, this.#length.required] = [fen, turn, this.#kind.value !== "#"];
    fill(this.#castling, possibleCastling.map(box)).hidden = !possibleCastling.length;
    for (const [place, square] of SQUARES.entries()) {
      this.#squares[place].ariaLabel = men.has(square) ? `${square}: ${nameOf(men.get(square))}` : square;
    }
    if (!this.#signal.aborted)
      history.replaceState(null, "", address("#/setup", { fen, stipulation: this.#stipulation }));
    this.#error.guard(async () =>
      fill(this.#picture, await boardPicture({ fen, orientation: "white" }, this.#nextPicture())),
    );
  }

  /** A position that cannot be played is explained here, where it can be put right. */
  #solve(event) {
    event.preventDefault();
    const { fen } = this.#diagram;
    const query = { name: fen, stipulation: this.#length.value && this.#stipulation };
    this.#error.guard(async () => {
      await get("v1/position", { fen });
      const job = await (await request("v1/jobs", { method: "POST", body: fen, query })).json();
      location.hash = `#/jobs/${job.id}`;
    });
  }
}
