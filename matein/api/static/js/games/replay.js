// A mined game on the board: its moves, and the mates that were played or missed in it.

import { Board } from "../analysis/board.js";
import { panelOf, stepControls } from "../analysis/panel.js";
import { banner, pendingVerdict, recordFacts } from "../analysis/verdict.js";
import { errorBox, fill, h, reveal } from "../dom.js";
import { latestOnly } from "../tasks.js";
import { capitalized, counted, noticeText } from "../words.js";

const OUTCOMES = { kept: "Kept", slowed: "Slowed", missed: "Missed", unknown: "Undecided", null: "Game over" };

export class Replay {
  #error = errorBox();
  #board = new Board();
  #verdict = h("div.verdict");
  #sheet = h("div.sheet", { role: "group", "aria-label": "Game" });
  #comment = h("p.comment", { role: "status" });
  #mates = h("div.choices", { role: "group", "aria-label": "Mates" });
  #moves;
  #nextPicture;
  #game = null;
  /** The plies before the game's first position, and before the one on the board. */
  #start;
  #ply;
  #isFlipped;

  /** `stepGame(1 or -1)` opens a neighbour, if the job has several. */
  constructor(signal, stepGame) {
    this.#nextPicture = latestOnly(signal);
    const actions = {
      Home: () => this.#go(this.#start),
      ArrowLeft: () => this.#go(this.#ply - 1),
      ArrowRight: () => this.#go(this.#ply + 1),
      End: () => this.#go(this.#start + this.#game.moves.length),
      ArrowUp: () => this.#go(this.#game.mates.findLast(({ ply }) => ply < this.#ply)?.ply),
      ArrowDown: () => this.#go(this.#game.mates.find(({ ply }) => ply > this.#ply)?.ply),
      f: () => this.#go(this.#ply, !this.#isFlipped),
    };
    const controls = stepControls(actions, () => this.#game, signal);
    const ahead = h("div.ahead", h("h3", "Forced mates (↑ ↓)"), this.#mates);
    this.#moves = h("div.moves", { hidden: true }, this.#sheet, this.#comment, ahead, controls);
    this.board = this.#board.element;
    this.panel = panelOf(this.#verdict, "game", stepGame, this.#error.element, this.#moves);
    this.record = h("section.card.record", { hidden: true });
  }

  showWaiting(job, index) {
    fill(this.#verdict, pendingVerdict(job, index));
    this.#showNone();
  }

  /** It opens at the first mate that was missed, or else at the first. */
  show(game) {
    fill(this.#verdict, gameVerdict(game));
    fill(this.record, recordFacts({ ...game, fen: null })).hidden = false;
    if (!game.fen) return this.#showNone();
    const [, turn, , , , moveNumber] = game.fen.split(" ");
    const first = game.mates.find(({ outcome }) => outcome === "missed") ?? game.mates[0];
    [this.#game, this.#start] = [game, 2 * moveNumber - (turn === "w" ? 2 : 1)];
    this.#moves.hidden = false;
    this.#go(first?.ply ?? this.#start, first?.side === "black");
  }

  #showNone() {
    [this.#game, this.#moves.hidden] = [null, true];
    this.#error.guard(() => this.#board.drawStill(null, this.#nextPicture()));
  }

  #go(ply, isFlipped = this.#isFlipped) {
    const { fen, chess960, moves, mates } = this.#game;
    if (!(ply >= this.#start && ply <= this.#start + moves.length)) return;
    [this.#ply, this.#isFlipped] = [ply, isFlipped];
    const mate = mates.find((mate) => mate.ply === ply);
    const position = { fen, chess960, moves: moves.slice(0, ply - this.#start), arrows: mate?.line_uci[0] };
    const query = { ...position, orientation: isFlipped ? "black" : "white" };
    this.#error.guard(() => this.#board.draw(query, this.#nextPicture()));
    fill(this.#comment, mate ? mateText(mate) : "Step through with the arrow keys.").classList.toggle("muted", !mate);
    fill(this.#sheet, this.#turns());
    fill(
      this.#mates,
      mates.map((each) => this.#mateRow(each)),
    );
    for (const box of [this.#sheet, this.#mates]) reveal(box);
  }

  #turns() {
    const plies = this.#game.moves.map((_, place) => this.#start + place);
    const button = (ply) => {
      const { outcome } = this.#game.mates.find((mate) => mate.ply === ply) ?? {};
      const attributes = { "aria-current": ply + 1 === this.#ply && "true", onclick: () => this.#go(ply + 1) };
      const tone = { kept: ".strong", slowed: ".mistake", missed: ".mistake" }[outcome] ?? "";
      return h(`button.move${tone}`, attributes, this.#game.moves[ply - this.#start], outcome === "missed" && "?");
    };
    return [...Map.groupBy(plies, (ply) => Math.floor(ply / 2) + 1)].map(([number, pair]) =>
      h("div.turn", h("span.number", number), pair[0] % 2 === 1 && h("span.move.muted", "…"), pair.map(button)),
    );
  }

  #mateRow({ ply, line, mate_in, shortest, outcome }) {
    return h(
      "div.choice",
      { onclick: () => this.#go(ply) },
      h("span", h("button.move", { "aria-current": ply === this.#ply && "true" }, numbered(ply, line.slice(0, 1)))),
      h(`span.chip.${outcome ?? "unknown"}`, OUTCOMES[outcome]),
      h("span.score", `${shortest ? "" : "≤"}#${mate_in}`),
    );
  }
}

function gameVerdict({ status, error, mates, complete_within }) {
  if (status === "invalid") return banner(status, "!", "This cannot be read", noticeText(error));
  const missed = mates.filter(({ outcome }) => outcome === "missed").length;
  const title = mates.length
    ? counted(mates.length, "forced mate") + (missed ? `, ${missed} missed` : "")
    : "No mate to show";
  const proof = complete_within ? `Searched in full up to mate in ${complete_within}. ` : "";
  return [
    banner(mates.length ? status : "skipped", mates.length || "–", title, `${proof}There may be longer ones.`),
    h("ul.notices", error && h("li.fault", h("span.flag.fault"), h("span", noticeText(error)))),
  ];
}

function mateText({ ply, side, mate_in, shortest, line, played, outcome, after }) {
  const move = played && numbered(ply, [played]);
  const sequel = {
    kept: `${move} kept it.`,
    slowed: `${move} was slower.`,
    missed: `${move} missed it${after ? `: no mate follows within ${counted(after, "move")}` : ""}.`,
    unknown: `Whether ${move} kept it is undecided.`,
  }[outcome];
  return `${capitalized(side)} mates in ${mate_in}${shortest ? "" : " or less"}: ${numbered(ply, line)}. ${sequel ?? ""}`;
}

function numbered(first, line) {
  const number = (ply) => (ply % 2 === 0 ? `${ply / 2 + 1}.` : ply === first ? `${(ply + 1) / 2}…` : "");
  return line.map((san, place) => number(first + place) + san).join(" ");
}
