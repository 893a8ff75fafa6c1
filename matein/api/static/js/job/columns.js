// What the table says of a puzzle, and of a game.

import { h } from "../dom.js";
import { counted, shortVerdict } from "../words.js";

export function puzzleColumns(kinds) {
  function cells(result) {
    const found = kinds.filter(({ code }) => result.findings?.some((finding) => finding.code === code));
    const title = found.map((kind) => kind.summary).join("; ");
    const flag = found[0] && found[0].severity !== "skipped" && h(`span.flag.${found[0].gravity}-gravity`, { title });
    const keys = result.keys.join(" ");
    return [flag, h(`span.chip.${result.status}`, shortVerdict(result)), h("span", { title: keys }, keys)];
  }
  return { headings: ["Puzzle", "Result", "Key"], cells };
}

export function gameColumns() {
  function cells({ status, mates, error }) {
    const missed = mates.filter(({ outcome }) => outcome === "missed").length;
    const found = status === "invalid" ? "Invalid" : mates.length ? counted(mates.length, "mate") : "None";
    const chip = h(`span.chip.${mates.length || status === "invalid" ? status : "all"}`, found);
    return [error && h("span.flag.fault", { title: error.message }), chip, missed || ""];
  }
  return { headings: ["Game", "Found", "Missed"], cells };
}
