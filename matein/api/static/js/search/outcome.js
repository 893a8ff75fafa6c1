// What a search came to, in words.

import { h } from "../dom.js";
import { duration, number } from "../words.js";

const REASONS = {
  finished: "Nothing found",
  time: "Time ran out",
  nodes: "Nodes ran out",
  memory: "Memory ran out",
  stopped: "Stopped",
  depth: "Depth limit reached",
  stuck: "Stuck",
};
const VALUES = { 1: "The side to move wins", 0: "Draw", "-1": "The side to move loses" };

export function outcome(report, kind) {
  const { status, optimal, reason, solution } = report;
  const proof = {
    solved: optimal ? "Proved: nothing is better." : "Not proved to be the best.",
    unsolvable: reason === "depth" ? "That is proved. A longer win may exist." : "That is proved.",
    unknown: report.cost === null ? "Nothing is proved." : `The best state has cost ${number(report.cost)}.`,
  }[status];
  const facts = [
    kind === "game" && solution.length > 0 && ["Best move", solution[0]],
    kind === "path" && status === "solved" && ["Steps", number(solution.length)],
    status === "solved" && reason !== "finished" && ["Stopped", REASONS[reason]],
    ["Nodes", number(report.nodes)],
    ["Peak frontier", number(report.peak_frontier)],
    ["Time, with tracing", duration(report.seconds)],
  ];
  const mark = { solved: "✓", unsolvable: "–", unknown: "?" }[status];
  return [
    h(
      `div.banner.${status}`,
      h("span.mark", mark),
      h("div", h("h2", shortOutcome(report, kind)), h("p.small.muted", proof)),
    ),
    h(
      "dl.facts",
      facts.filter(Boolean).map(([name, value]) => [h("dt", name), h("dd", value)]),
    ),
  ];
}

export function shortOutcome({ status, reason, cost, value, optimal }, kind) {
  if (status === "unknown") return REASONS[reason];
  if (status === "unsolvable" && reason === "depth") return "No win within the length searched";
  if (status === "unsolvable") return kind === "game" ? "No forced win" : "No solution";
  if (kind !== "game") return `Cost ${number(cost)}`;
  if (value === 1 && cost) return `Win in ${cost}`;
  return (optimal && VALUES[value]) || `Value ${number(value)}`;
}
