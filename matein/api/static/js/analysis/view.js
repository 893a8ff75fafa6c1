// One result on the board, to step through and to play moves in.

import { errorBox, fill, h, reveal } from "../dom.js";
import { latestOnly, sleep } from "../tasks.js";
import { Board } from "./board.js";
import { PASS } from "./moves.js";
import { choiceList, choiceRows, choiceTitle, comment, glyph, scoreSheet } from "./notation.js";
import { panelOf, stepControls } from "./panel.js";
import { Puzzle } from "./puzzle.js";
import { pendingVerdict, recordFacts, verdict } from "./verdict.js";

const PLACEMENT = /^([1-8pnbrqk]+\/){7}[1-8pnbrqk]+(?= |$)/i;
const LINGER_MS = 120; // a puzzle that is only passed on the way to another is not searched again
const EASY_SECONDS = 0.5; // the variations of a harder one are found only on request

export class Analysis {
  #error = errorBox();
  #board = new Board((move, wasDragged) => this.#play(move, wasDragged));
  #verdict = h("div.verdict");
  #sheet = h("div.sheet", { role: "group", "aria-label": "Line" });
  #comment = h("p.comment", { role: "status" });
  #title = h("h3");
  #choices = h("div.choices", { role: "group", "aria-label": "Next moves" });
  #more = h("div.more.small.muted");
  #entry = h("input", {
    placeholder: "Type a move",
    "aria-label": "Type a move",
    autocapitalize: "off",
    spellcheck: "false",
  });
  #moves;
  #kinds;
  #options;
  #nextPuzzle;
  #nextPosition;
  #nextPicture;
  #puzzle = null;
  /** The move that was just played, and the last move that the user chose of the line that it is in. */
  #current;
  #tip;
  /** Resolves to the current position. */
  #position;
  #isJudging = false;
  #isFlipped = false;

  /** `stepPuzzle(1 or -1)` opens a neighbour, if the job has several. */
  constructor(kinds, options, signal, stepPuzzle) {
    [this.#kinds, this.#options] = [kinds, options];
    [this.#nextPuzzle, this.#nextPosition, this.#nextPicture] = [signal, signal, signal].map(latestOnly);
    const actions = {
      Home: () => this.#go((this.#tip = this.#puzzle.root)),
      ArrowLeft: () => this.#go(this.#current.parent),
      ArrowRight: () => this.#go(this.#next ?? this.#current.children[0]),
      End: () => this.#go(this.#line.at(-1)),
      ArrowUp: () => this.#chooseNext(-1),
      ArrowDown: () => this.#chooseNext(1),
      f: () => this.#flip(),
      Escape: () => this.#board.withdraw(),
    };
    const controls = stepControls(actions, () => this.#puzzle, signal);
    const entry = h("form.entry", { onsubmit: (event) => this.#playTyped(event) }, this.#entry);
    this.#moves = h(
      "div.moves",
      { hidden: true },
      this.#sheet,
      this.#comment,
      h("div.ahead", this.#title, this.#choices, this.#more),
      entry,
      controls,
    );
    this.board = this.#board.element;
    this.panel = panelOf(this.#verdict, "puzzle", stepPuzzle, this.#error.element, this.#moves);
    this.record = h("section.card.record", { hidden: true });
  }

  /** The position is known only with the result, unless it was pasted, and so became the job's name. */
  showWaiting(job, index) {
    fill(this.#verdict, pendingVerdict(job, index));
    this.record.hidden = true;
    this.#showStill(job.name?.match(PLACEMENT)?.[0]);
  }

  show(result) {
    fill(this.#verdict, verdict(result, this.#options, this.#kinds));
    fill(this.record, recordFacts(result)).hidden = false;
    if (result.status === "invalid") return this.#showStill(result.fen);
    const signal = this.#nextPuzzle();
    this.#puzzle = new Puzzle(result, this.#options);
    this.#isFlipped = this.#moves.hidden = false;
    this.#go((this.#tip = this.#puzzle.root));
    this.#offerSolution(signal);
    if (this.#puzzle.lacksSolution && result.seconds < EASY_SECONDS) this.#findSolution(signal, LINGER_MS);
  }

  get #line() {
    return [...this.#tip.path, ...this.#tip.sequel];
  }

  get #next() {
    return this.#line.find((move) => move.parent === this.#current);
  }

  #showStill(fen) {
    this.#nextPuzzle();
    this.#nextPosition();
    this.#puzzle = null;
    this.#moves.hidden = true;
    this.#error.guard(() => this.#board.drawStill(fen, this.#nextPicture()));
  }

  #offerSolution(signal) {
    const { lacksSolution, isCut } = this.#puzzle;
    const button = h("button", { onclick: () => this.#findSolution(signal, 0) }, "Find the variations");
    const note = h("span.cut", "Some variations are left out. Play a move to see its answer.");
    fill(this.#more, lacksSolution ? button : isCut && note);
  }

  async #findSolution(signal, delay) {
    fill(this.#more, h("span.spinner"), "Finding the variations…");
    await this.#error.guard(async () => {
      await sleep(delay, signal);
      await this.#puzzle.findSolution(signal);
      this.#draw();
    });
    if (!signal.aborted) this.#offerSolution(signal);
  }

  #go(move, slides = true) {
    if (!move) return;
    const signal = this.#nextPosition();
    const slide = slides && slideBetween(this.#current, move);
    if (move.parent && !this.#line.includes(move)) this.#tip = move;
    this.#current = move;
    this.#isJudging = move.isOpen;
    this.#board.offer(null);
    this.#position = this.#puzzle.position(move, signal);
    const drawn = this.#draw(slide);
    this.#error.guard(async () => {
      try {
        const [position] = await Promise.all([this.#position, drawn]);
        signal.throwIfAborted();
        this.#board.offer(position);
        if (move.isOpen) await this.#puzzle.judge(move, signal);
      } finally {
        if (!signal.aborted) {
          this.#isJudging = false;
          this.#draw();
        }
      }
    });
  }

  #play(step, wasDragged) {
    this.#go(this.#current.child(step), !wasDragged);
  }

  #playTyped(event) {
    event.preventDefault();
    const typed = this.#entry.value.trim();
    this.#error.guard(async () => {
      const move = findMove((await this.#position).moves, typed);
      if (!move) throw new Error(`“${typed}” is not a legal move here. Write it like Nf3 or g1f3.`);
      this.#entry.value = "";
      this.#play(move, false);
    });
  }

  #chooseNext(way) {
    const choices = choiceRows(this.#current).flat();
    if (!choices.length) return;
    this.#tip = choices.at((choices.indexOf(this.#next) + way) % choices.length);
    this.#draw();
  }

  #flip() {
    this.#isFlipped = !this.#isFlipped;
    this.#draw();
  }

  #draw(slide) {
    this.#drawMoves();
    const orientation = (this.#puzzle.attacker === "White") === this.#isFlipped ? "black" : "white";
    const query = { ...this.#puzzle.query(this.#current), orientation, arrows: arrowsFor(this.#next) };
    this.#board.annotate(this.#current.uci?.slice(2, 4), glyph(this.#current));
    return this.#board.draw(query, this.#nextPicture(), slide).catch(this.#error.show);
  }

  #drawMoves() {
    const go = (move) => this.#go(move);
    const unknown = this.#isJudging ? [h("span.spinner"), "Looking for the answer…"] : "This move is undecided.";
    const text = this.#current.parent
      ? (comment(this.#current) ?? unknown)
      : "Step through with the arrow keys, or play any move on the board.";
    fill(this.#sheet, scoreSheet(this.#line, this.#current, go));
    fill(this.#comment, text).classList.toggle("muted", !this.#current.parent);
    fill(this.#title, choiceTitle(this.#current));
    fill(this.#choices, choiceList(this.#current, this.#next, go));
    for (const box of [this.#sheet, this.#choices]) reveal(box);
  }
}

/** A pass is shown by what would follow it. */
function arrowsFor(move) {
  if (!move) return [];
  if (move.uci === PASS) return move.isAttack ? [] : move.children.map(({ uci }) => `${uci}:yellow`);
  return [`${move.uci}:${move.isMistake || move.isRefutation ? "red" : move.isAttack ? "green" : "blue"}`];
}

function slideBetween(from, to) {
  const squares = ({ uci }) => uci.match(/[a-h]\d/g);
  return to.parent === from ? squares(to) : from?.parent === to && squares(from)?.reverse();
}

/** Signs and capitals may be left out, unless a capital tells a bishop from a pawn. */
function findMove(moves, typed) {
  const bare = (text) => text.replace(/^\d+[.…]+\s*|[x+#=!?-]/g, "").replaceAll("0", "O");
  const spellings = [({ san }) => bare(san), ({ uci }) => uci];
  for (const fold of [(text) => text, (text) => text.toLowerCase()]) {
    const found = moves.filter((move) => spellings.some((spell) => fold(spell(move)) === fold(bare(typed))));
    if (found.length === 1) return found[0];
  }
}
