// The large board: the service's picture, under a layer of squares that takes clicks and drags.

import { boardPicture } from "../api.js";
import { fill, h, prefersStillness } from "../dom.js";

const SQUARE = 45; // in the picture's units
const SLIDE_MS = 160;
const PROMOTIONS = { q: "Queen", n: "Knight", r: "Rook", b: "Bishop" };
const EMPTY = "8/8/8/8/8/8/8/8";
export const SQUARES = [..."87654321"].flatMap((rank) => [..."abcdefgh"].map((file) => file + rank));

export class Board {
  #picture = h("div.picture");
  #layer = h("div.squares");
  #squares = new Map(SQUARES.map((name) => [name, h("div", { "data-square": name })]));
  #promotion = h("div.promotion", { hidden: true, onpointerdown: () => (this.#isChoosing = true) });
  /** The tap that opens the promotion ends in a click on it, which must not count. */
  #isChoosing = false;
  #names = SQUARES;
  #shown = null;
  #position = null;
  #selected = null;
  #drag = null;
  #onMove;

  /** `onMove(move, wasDragged)` gets one of the position's legal moves. */
  constructor(onMove) {
    this.#onMove = onMove;
    this.element = h("div.board", this.#picture, this.#layer, this.#promotion);
    this.#promotion.addEventListener("click", () => this.#isChoosing && this.withdraw());
    this.#layer.addEventListener("pointerdown", (event) => this.#press(event));
    this.#layer.addEventListener("pointermove", (event) => this.#pull(event));
    this.#layer.addEventListener("pointerup", (event) => this.#release(event));
    this.#layer.addEventListener("pointercancel", () => this.#letGo());
  }

  /** Draws what `query` asks of `v1/board.svg`. `slide` is a pair of squares between which a piece has just moved. */
  async draw(query, signal, slide) {
    if (JSON.stringify(query) === this.#shown) return;
    const picture = await boardPicture(query, signal);
    this.#shown = JSON.stringify(query);
    this.#names = query.orientation === "black" ? SQUARES.toReversed() : SQUARES;
    this.element.classList.toggle("vacant", query.fen === EMPTY);
    fill(this.#picture, picture);
    if (this.#layer.firstChild?.dataset.square !== this.#names[0]) {
      fill(
        this.#layer,
        this.#names.map((name) => this.#squares.get(name)),
      );
    }
    if (slide && !prefersStillness()) this.#slide(...slide);
  }

  /** Draws a position in which nothing can be played, or a pale board if there is none. */
  drawStill(fen, signal) {
    this.offer(null);
    this.annotate(null);
    return this.draw({ fen: fen ?? EMPTY, orientation: "white" }, signal);
  }

  /** Takes back a move that is half made. */
  withdraw() {
    this.#letGo();
    this.#promotion.hidden = true;
    this.#select(null);
  }

  /** Lets the user play the legal moves of a position, or none if it is null. */
  offer(position) {
    this.#position = position;
    this.element.dataset.fen = position?.fen ?? "";
    this.withdraw();
  }

  /** Puts a glyph such as `!` on one square. */
  annotate(square, glyph) {
    for (const [name, { dataset }] of this.#squares) dataset.glyph = name === square ? glyph : "";
  }

  #movesFrom(square) {
    return this.#position?.moves.filter(({ uci }) => uci.startsWith(square)) ?? [];
  }

  #select(square) {
    this.#selected = square;
    const targets = this.#movesFrom(square).map(({ uci }) => uci.slice(2, 4));
    for (const [name, { classList }] of this.#squares) {
      classList.toggle("movable", this.#movesFrom(name).length > 0);
      classList.toggle("selected", name === square);
      classList.toggle("target", targets.includes(name));
      classList.toggle("capture", targets.includes(name) && this.#pieceOn(name) !== null);
    }
  }

  #press(event) {
    const { square } = event.target.dataset;
    if (event.button !== 0 || this.#moveTo(square, false)) return;
    const wasSelected = square === this.#selected;
    this.#select(this.#movesFrom(square).length ? square : null);
    if (!this.#selected) return;
    this.#drag = { wasSelected };
    this.#layer.setPointerCapture(event.pointerId);
  }

  #pull(event) {
    const piece = this.#drag && this.#pieceOn(this.#selected);
    if (!piece) return;
    const [[x, y], [fromX, fromY]] = [this.#pointOf(event), this.#cornerOf(this.#selected)];
    if (piece.nextSibling) piece.parentNode.append(piece); // above the others
    piece.style.translate = `${x - fromX - SQUARE / 2}px ${y - fromY - SQUARE / 2}px`;
  }

  #release(event) {
    if (!this.#drag) return;
    const [column, row] = this.#pointOf(event).map((units) => Math.floor(units / SQUARE));
    const square = column >= 0 && column < 8 ? this.#names[8 * row + column] : undefined;
    const staysSelected = square === this.#selected && !this.#drag.wasSelected;
    if (this.#moveTo(square, true)) return;
    this.#letGo();
    if (!staysSelected) this.#select(null);
  }

  #letGo() {
    if (this.#drag) this.#pieceOn(this.#selected)?.style.removeProperty("translate");
    this.#drag = null;
  }

  /** Plays the selected piece to a square. Returns whether that is legal. */
  #moveTo(square, wasDragged) {
    const moves = this.#movesFrom(this.#selected).filter(({ uci }) => uci.slice(2, 4) === square);
    if (moves.length > 1) this.#askForPromotion(moves);
    if (moves.length === 1) {
      this.#drag = null; // the piece stays where it was dropped until the next picture is here
      this.#shown = null;
      this.#onMove(moves[0], wasDragged);
    }
    return moves.length > 0;
  }

  #askForPromotion(moves) {
    this.withdraw();
    this.#isChoosing = false;
    const choices = Object.entries(PROMOTIONS).map(([letter, name]) => {
      const move = moves.find(({ uci }) => uci[4] === letter);
      const onclick = ({ detail }) => (this.#isChoosing || detail === 0) && this.#onMove(move, true); // 0: by keyboard
      const button = h("button", { "aria-label": name, onclick }, name);
      piecePicture(this.#position.turn === "white" ? letter.toUpperCase() : letter).then(
        (picture) => fill(button, picture),
        () => {}, // the name does as well
      );
      return button;
    });
    fill(this.#promotion, choices).hidden = false;
  }

  #slide(from, to) {
    const [[fromX, fromY], [toX, toY]] = [this.#cornerOf(from), this.#cornerOf(to)];
    const frames = { translate: [`${fromX - toX}px ${fromY - toY}px`, "0 0"] };
    this.#pieceOn(to)?.animate(frames, { duration: SLIDE_MS, easing: "ease-out" });
  }

  #pieceOn(square) {
    return this.#picture.querySelector(`use[transform="translate(${this.#cornerOf(square).join(", ")})"]`);
  }

  #cornerOf(square) {
    const place = this.#names.indexOf(square);
    return [(place % 8) * SQUARE, Math.floor(place / 8) * SQUARE];
  }

  #pointOf({ clientX, clientY }) {
    const { left, top, width } = this.#layer.getBoundingClientRect();
    return [clientX - left, clientY - top].map((pixels) => (pixels / width) * 8 * SQUARE);
  }
}

/** The corner of a board on which the piece stands. */
export async function piecePicture(symbol) {
  const picture = await boardPicture({ fen: `${symbol}7/8/8/8/8/8/8/8 w - - 0 1`, coordinates: false });
  picture.setAttribute("viewBox", `0 0 ${SQUARE} ${SQUARE}`);
  return picture;
}
