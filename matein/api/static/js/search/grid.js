// A maze to draw in, and the cells that a search has visited.

import { h, svg } from "../dom.js";
import { traceReel } from "./player.js";

const REEL_MS = 2000;
const WALL_SHARE = 0.27;

let maze = null; // stays while the user looks at other views

export class GridStage {
  ownFields = ["map", "start", "goal"];
  #route = svg("polyline", { class: "route" });
  #marks = { start: mark("start", "S"), goal: mark("goal", "G") };
  #cells;
  #stroke = null;
  #onChange;

  /** `query` may hold a maze, as `typed` gives it. */
  constructor(onChange, query) {
    maze = readMaze(query.get("maze") ?? "") ?? maze;
    maze ??= firstMaze(...(matchMedia("(width < 760px)").matches ? [15, 15] : [31, 17]));
    const { width, height } = maze;
    this.#onChange = onChange;
    this.#cells = Array.from({ length: width * height }, (_, cell) => {
      const [x, y] = pointOf(cell);
      return svg("rect", { x: x + 0.04, y: y + 0.04, width: 0.92, height: 0.92, rx: 0.14 });
    });
    const pointer = {
      onpointerdown: (event) => this.#press(event),
      onpointermove: (event) => this.#stroke && this.#drawTo(this.#cellAt(event)),
      onlostpointercapture: () => this.#release(),
    };
    const attributes = {
      class: "maze",
      viewBox: `0 0 ${width} ${height}`,
      role: "img",
      "aria-label": "Maze",
      ...pointer,
    };
    this.element = svg("svg", attributes, this.#cells, this.#route, Object.values(this.#marks));
    this.tools = [
      h("span.small.muted.hint", "Draw walls, or drag S and G"),
      h("button", { onclick: () => this.#refill(() => Math.random() < WALL_SHARE) }, "Random"),
      h("button", { onclick: () => this.#refill(() => false) }, "Clear"),
    ];
    this.#paint();
  }

  get fields() {
    const cells = this.#cells.map((_, cell) => (maze.walls.has(cell) ? "X" : "."));
    const rows = cells.join("").match(new RegExp(`.{${maze.width}}`, "g"));
    return { map: rows.join("\n"), start: pointOf(maze.start), goal: pointOf(maze.goal) };
  }

  get typed() {
    const mark = (cell) => (cell === maze.start ? "S" : cell === maze.goal ? "G" : maze.walls.has(cell) ? "X" : ".");
    return { maze: this.#cells.map((_, cell) => (cell && cell % maze.width === 0 ? "-" : "") + mark(cell)).join("") };
  }

  reels(report) {
    const visits = report.trace.map(({ state: [x, y] }) => y * maze.width + x);
    const draw = (step) => {
      if (!this.#stroke)
        this.#paint(visits.slice(0, step + 1), visits.length, step === visits.length - 1 ? report.states : []);
    };
    this.#paint();
    return [{ ...traceReel(report, draw), milliseconds: REEL_MS }];
  }

  /** A visited cell's colour tells how late among `total` steps it was last seen. */
  #paint(visits = [], total = 1, route = []) {
    const seen = new Map(visits.map((cell, step) => [cell, Math.round((100 * step) / total)]));
    for (const [cell, { classList, style }] of this.#cells.entries()) {
      classList.toggle("wall", maze.walls.has(cell));
      classList.toggle("visited", seen.has(cell));
      if (seen.has(cell)) style.setProperty("--late", `${seen.get(cell)}%`);
    }
    this.#route.setAttribute("points", route.map(([x, y]) => `${x + 0.5},${y + 0.5}`).join(" "));
    for (const [name, element] of Object.entries(this.#marks)) {
      element.setAttribute("transform", `translate(${pointOf(maze[name])})`);
    }
  }

  #press(event) {
    if (event.button !== 0) return;
    const cell = this.#cellAt(event);
    const held = Object.keys(this.#marks).find((name) => maze[name] === cell);
    this.#stroke = { held, erases: maze.walls.has(cell), last: cell };
    this.element.setPointerCapture(event.pointerId);
    this.#drawTo(cell);
  }

  #release() {
    this.#stroke = null;
    this.#onChange();
  }

  #drawTo(target) {
    const { held, erases, last } = this.#stroke;
    for (const cell of cellsBetween(last, target).filter((cell) => !isMarked(cell))) {
      if (!held) maze.walls[erases ? "delete" : "add"](cell);
      else if (!maze.walls.has(cell)) maze[held] = cell;
    }
    this.#stroke.last = target;
    this.#paint();
  }

  #refill(isWall) {
    maze.walls = new Set([...this.#cells.keys()].filter((cell) => !isMarked(cell) && isWall()));
    this.#paint();
    this.#onChange();
  }

  #cellAt({ clientX, clientY }) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(this.element.getScreenCTM().inverse());
    const within = (value, size) => Math.max(0, Math.min(Math.floor(value), size - 1));
    return within(y, maze.height) * maze.width + within(x, maze.width);
  }
}

function readMaze(text) {
  const rows = text.split("-");
  const cells = [...rows.join("")];
  const [start, goal] = [cells.indexOf("S"), cells.indexOf("G")];
  if (start < 0 || goal < 0 || rows.some((row) => row.length !== rows[0].length)) return null;
  const walls = new Set([...cells.keys()].filter((cell) => cells[cell] === "X"));
  return { width: rows[0].length, height: rows.length, walls, start, goal };
}

/** A cup that opens towards the start, which leads a greedy search astray, and a wall behind it. */
function firstMaze(width, height) {
  const [middle, rim, bottom, fence] = [height / 2, 0.3 * width, 0.55 * width, 0.75 * width].map(Math.floor);
  const isWall = (x, y) => {
    const off = Math.abs(y - middle);
    return (
      (x === bottom && off <= 4) || (off === 4 && x >= rim && x <= bottom) || (x === fence && (y < 3 || y > middle - 3))
    );
  };
  const cells = [...Array(width * height).keys()];
  const walls = new Set(cells.filter((cell) => isWall(cell % width, Math.floor(cell / width))));
  return { width, height, walls, start: middle * width + 2, goal: (middle + 3) * width - 2 };
}

/** A quick stroke reports only some of the cells that it crosses. */
function cellsBetween(from, to) {
  const [[x, y], [toX, toY]] = [pointOf(from), pointOf(to)];
  const steps = Math.max(Math.abs(toX - x), Math.abs(toY - y), 1);
  const part = (a, b, step) => Math.round(a + ((b - a) * step) / steps);
  return Array.from({ length: steps + 1 }, (_, step) => part(y, toY, step) * maze.width + part(x, toX, step));
}

function isMarked(cell) {
  return cell === maze.start || cell === maze.goal;
}

function pointOf(cell) {
  return [cell % maze.width, Math.floor(cell / maze.width)];
}

function mark(name, letter) {
  return svg(
    "g",
    { class: name },
    svg("circle", { cx: 0.5, cy: 0.5, r: 0.56 }),
    svg("text", { x: 0.5, y: 0.72 }, letter),
  );
}
