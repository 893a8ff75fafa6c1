// What a search came to, in words.

import { h } from "../dom.js";
import { counted, duration, number } from "../words.js";

const REASONS = {
  finished: "Nothing found",
  time: "Time ran out",
  nodes: "Nodes ran out",
  memory: "Memory ran out",
  stopped: "Stopped",
  depth: "Depth limit reached",
  stuck: "Stuck",
};

export function outcome(report, kind) {
  const { status, optimal, reason, solution } = report;
  const proof = {
    solved: optimal ? "Proved: nothing is better." : "Not proved to be the best.",
    unsolvable: reason === "depth" ? "That is proved. A longer win may exist." : "That is proved.",
    unknown: report.cost === null ? "Nothing is proved." : `The best state has cost ${number(report.cost)}.`,
  }[status];
  const facts = [
    report.to_move && ["To move", report.to_move],
    kind === "game" && solution.length > 0 && [optimal ? "Best move" : "Likeliest move", solution[0]],
    kind === "path" && status === "solved" && ["Steps", number(solution.length)],
    status === "solved" && reason !== "finished" && ["Stopped", REASONS[reason]],
    ["Nodes", number(report.nodes)],
    ["Peak frontier", number(report.peak_frontier)],
    ["Time, with tracing", duration(report.seconds)],
  ];
  const isNeutral = kind === "game" && status === "solved" && report.winner !== report.to_move; // no success for the mover
  const mark = isNeutral
    ? (report.winner?.[0] ?? (optimal ? "½" : "≈"))
    : { solved: "✓", unsolvable: "–", unknown: "?" }[status];
  return [
    h(
      `div.banner.${isNeutral ? "unsolvable" : status}`,
      h("span.mark", mark),
      h("div", h("h2", shortOutcome(report, kind)), h("p.small.muted", proof)),
    ),
    h(
      "dl.facts",
      facts.filter(Boolean).map(([name, value]) => [h("dt", name), h("dd", value)]),
    ),
  ];
}

export function shortOutcome({ status, reason, cost, value, optimal, within, to_move, winner }, kind) {
  if (status === "unknown") return REASONS[reason];
  if (status === "unsolvable" && kind !== "game") return "No solution";
  if (status === "unsolvable")
    return `No ${within ? `win within ${counted(within, "move")}` : "forced win"} for ${to_move}`;
  if (kind !== "game") return `Cost ${number(cost)}`;
  if (winner) return cost ? `${winner} wins in ${cost}` : `${winner} has won`;
  return optimal && !value ? "Draw" : `Value ${number(value)}`;
}
