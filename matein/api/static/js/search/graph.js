// Draws a small graph, so that the distance between two nodes is about the number of edges between them.

import { svg } from "../dom.js";
import { number } from "../words.js";

const MOST_NODES = 40;
const ROUNDS = 200;
const [WIDTH, HEIGHT, MARGIN, RADIUS] = [560, 400, 55, 9];

/** Returns `draw(nodes, isRoute)`, which marks those nodes; or null if the graph is too large to draw. */
export function graphDrawer(given, isDirected) {
  const edges = given.map(([from, to, cost = 1]) => [String(from), String(to), cost]);
  const names = [...new Set(edges.flatMap(([from, to]) => [from, to]))];
  if (names.length > MOST_NODES) return null;
  const points = new Map(fitted(layout(hops(names, edges))).map((point, node) => [names[node], point]));

  return (marked, isRoute) => {
    const leads = (from, to) => marked.some((name, place) => name === from && marked[place + 1] === to);
    const edge = ([from, to, cost]) => {
      const [[x1, y1], [x2, y2]] = [points.get(from), points.get(to)];
      const along = (share) => ({ x: x1 + share * (x2 - x1), y: y1 + share * (y2 - y1) });
      const head = `translate(${Object.values(along(0.78))}) rotate(${(Math.atan2(y2 - y1, x2 - x1) * 180) / Math.PI})`;
      return svg(
        "g",
        { class: isRoute && (leads(from, to) || (!isDirected && leads(to, from))) ? "edge taken" : "edge" },
        svg("line", { x1, y1, x2, y2 }),
        isDirected && svg("path", { d: "M-7-6L7 0-7 6z", transform: head }),
        svg("text", along(isDirected ? 0.6 : 0.5), number(Number(cost))),
      );
    };
    const node = ([name, [x, y]]) =>
      svg(
        "g",
        { class: marked.includes(name) ? "node seen" : "node", "aria-current": name === marked.at(-1) && "step" },
        svg("circle", { cx: x, cy: y, r: RADIUS }),
        svg("text", { x, y: y - 2 * RADIUS }, name),
      );
    const attributes = { class: "graph", viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": "Graph" };
    return svg("svg", attributes, edges.map(edge), [...points].map(node));
  };
}

/** The fewest edges between each two nodes (Floyd and Warshall). Parts that are not joined keep a little apart. */
function hops(names, edges) {
  const table = names.map((one) => names.map((other) => (one === other ? 0 : Infinity)));
  for (const ends of edges.filter(([from, to]) => from !== to)) {
    const [from, to] = ends.map((name) => names.indexOf(name));
    table[from][to] = table[to][from] = 1;
  }
  for (const via of table.keys()) {
    for (const row of table) for (const to of row.keys()) row[to] = Math.min(row[to], row[via] + table[via][to]);
  }
  return table.map((row) => row.map((count) => (count < Infinity ? count : 3)));
}

/** Stress majorization: each node moves in turn to where the others would have it. */
function layout(table) {
  const points = table.map((row, node) => [row[0], Math.sin(2 * node + 1)]);
  for (let round = 0; round < ROUNDS; round++) {
    for (const [node, [x, y]] of points.entries()) {
      let [sumX, sumY, total] = [0, 0, 0];
      for (const [other, [otherX, otherY]] of points.entries()) {
        if (other === node) continue;
        const [weight, stretch] = [
          table[node][other] ** -2,
          table[node][other] / (Math.hypot(x - otherX, y - otherY) || 1),
        ];
        sumX += weight * (otherX + stretch * (x - otherX));
        sumY += weight * (otherY + stretch * (y - otherY));
        total += weight;
      }
      if (total) points[node] = [sumX / total, sumY / total];
    }
  }
  return points;
}

function fitted(points) {
  const scales = [WIDTH, HEIGHT].map((size, axis) => {
    const [least, most] = [Math.min, Math.max].map((end) => end(...points.map((point) => point[axis])));
    return (value) => size / 2 + ((value - (least + most) / 2) * (size - 2 * MARGIN)) / Math.max(most - least, 1);
  });
  return points.map((point) => point.map((value, axis) => scales[axis](value)));
}
