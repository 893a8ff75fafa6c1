// Pictures of the states of every problem but the grid.

import { boardPicture } from "../api.js";
import { fill, h } from "../dom.js";
import { latestOnly } from "../tasks.js";
import { graphDrawer } from "./graph.js";
import { traceReel } from "./player.js";

const PLACES_SHOWN = 8;
const MOST_NUMERALS = 24;
const SOLUTION_MS = 12_000;

/** Each draws a state. `asked` is the request, with its defaults. */
const PICTURES = {
  vacuum: ([robot, dirt], asked) => {
    const room = (_, place) =>
      h("span.room", robot === place + 1 && h("i.robot"), dirt.includes(place + 1) && h("i.dirt"));
    return h("div.rooms", Array.from({ length: asked.rooms }, room));
  },
  river: ([missionaries, cannibals, isBoatNear], { people }) => {
    const crowd = (letter, count) =>
      h(
        "div",
        Array.from({ length: count }, () => h(`i.person.${letter}`, letter)),
      );
    const bank = (m, c) => h("div.bank", crowd("M", m), crowd("C", c));
    const water = h(isBoatNear ? "div.water" : "div.water.far", h("i.boat"));
    return h("div.river", bank(missionaries, cannibals), water, bank(people - missionaries, people - cannibals));
  },
  tiles: (tiles, { size }) =>
    cells(
      "tiles",
      size ?? Math.floor(Math.sqrt(tiles.length)),
      tiles.map((tile) => (tile ? h("span.tile", tile) : h("span"))),
    ),
  queens: (rows) => {
    const n = rows.length;
    const isAttacked = (row, column) =>
      rows.some((r, c) => c !== column && (r === row || Math.abs(r - row) === Math.abs(c - column)));
    const queen = (row, column) =>
      h(
        isAttacked(row, column) ? "span.attacked" : "span",
        { style: `grid-area: ${n + 1 - row} / ${column + 1}` },
        "♛",
      );
    const numerals = (side) =>
      h(
        `div.numerals.${side}`,
        rows.map((_, place) => h("span", n <= MOST_NUMERALS && place + 1)),
      );
    return h("div.framed", numerals("ranks"), cells("queens", n, rows.map(queen), n), numerals("files"));
  },
  tictactoe: (marks) =>
    cells(
      "tictactoe",
      3,
      [...marks].map((mark, cell) => (mark === "." ? h("span.numeral", cell + 1) : h(`span.${mark}`, mark))),
    ),
  connect4: (rows) =>
    cells("connect4", 7, [
      ...[...rows.join("")].map((disc) => (disc === "." ? h("span") : h(`span.${disc}`, disc))),
      ...[..."1234567"].map((column) => h("span.numeral", column)),
    ]),
};

export class StateStage {
  ownFields = [];
  fields = {};
  typed = {};
  tools = [];
  element = h("div.scene");
  #problem;
  #nextPicture;
  #onError;
  #graph;

  constructor(problem, signal, onError) {
    [this.#problem, this.#nextPicture, this.#onError] = [problem, latestOnly(signal), onError];
  }

  /** A game's trace holds moves, not states, and a local search has no way to its solution. */
  reels(report, request) {
    const { kind, parameters } = this.#problem;
    const asked = Object.fromEntries(
      Object.entries(parameters.properties).map(([name, schema]) => [name, request[name] ?? schema.default]),
    );
    this.#graph =
      this.#problem.name === "graph" &&
      graphDrawer(asked.edges ?? parameters.properties.edges.examples[0], asked.directed);
    const visited = report.trace.map(({ state }) => state);
    const line = h("div.line.clipped");
    const showLine = (step) => fill(line, `Looking at ${visited[step].join(" ")}`);
    const search = traceReel(report, (step) => {
      this.element.classList.add("searching");
      if (kind === "game") this.#draw(report.states, 0, asked, showLine(step));
      else this.#draw(visited, step, asked);
    });
    const show = (step) => {
      this.element.classList.remove("searching");
      this.#draw(report.states, step, asked);
      return kind === "local" ? `cost ${report.cost}` : step ? report.solution[step - 1] : "the start";
    };
    const name = report.status === "solved" ? "Solution" : kind === "local" ? "Best state" : "Start";
    if (!report.states.length && !visited.length) fill(this.element, h("pre", report.drawing));
    return [
      { ...search, milliseconds: kind === "game" ? 1500 : 4000 },
      { name, length: report.states.length, show, milliseconds: SOLUTION_MS },
    ];
  }

  #draw(states, step, asked, caption) {
    const { name } = this.#problem;
    if (name === "chess") this.#drawBoard(states[step], states[0], caption).catch(this.#onError);
    else if (this.#graph)
      fill(this.element, this.#graph(states.slice(0, step + 1), !this.element.matches(".searching")));
    else fill(this.element, PICTURES[name]?.(states[step], asked) ?? places(states, step), caption);
  }

  async #drawBoard(fen, start, caption) {
    if (this.element.firstChild?.dataset.fen === fen && caption?.isConnected) return;
    const picture = await boardPicture(
      { fen, orientation: start.includes(" w ") ? "white" : "black" },
      this.#nextPicture(),
    );
    fill(this.element, h("div.diagram", { "data-fen": fen }, picture), caption);
  }
}

function cells(name, columns, children, rows = children.length / columns) {
  return h(`div.cells.${name}`, { style: `--columns: ${columns}; --rows: ${rows}` }, children);
}

/** States that have no picture, such as the nodes of a large graph, as stops along a line. */
function places(states, step) {
  const first = step - (step % PLACES_SHOWN);
  const place = (state, offset) => h("li", { "aria-current": first + offset === step && "step" }, String(state));
  return h("ol.places", states.slice(first, first + PLACES_SHOWN).map(place));
}
