// A result in words: what is proved, what was found wrong, and what the record says of itself.

import { address } from "../api.js";
import { h } from "../dom.js";
import { boundsText, counted, duration, kindOf, noticeText, recordTitle, solvedAs } from "../words.js";

const SOLUTIONS_SHOWN = 12;
const DIAGRAMS_SHOWN = 4; // those that the message names

export function verdict(result, options, kinds) {
  const [mark, title, proof] =
    kindOf(result) === "#" ? headline(result, options.mate ?? result.stated) : composersHeadline(result);
  const notice = (severity, text) => h(`li.${severity}`, h(`span.flag.${severity}`), h("span", text));
  const findings = (result.findings ?? []).filter(({ code }) => code !== "invalid");
  const notices = [
    result.findings?.length === 0 && notice("sound", "The audit found nothing wrong."),
    findings.map((finding) =>
      notice(`${kinds.find(({ code }) => code === finding.code).gravity}-gravity`, [
        noticeText(finding),
        diagramLinks(finding, result),
      ]),
    ),
    result.solutions?.length > 1 &&
      result.solutions.slice(0, SOLUTIONS_SHOWN).map((line) => notice("note", line.join(" "))),
    result.warnings.map((warning) => notice("undecided", noticeText(warning))),
  ];
  return [banner(result.status, mark, title, proof), h("ul.notices", notices)];
}

/** The diagrams that are suggested for a misprint, to be opened in the editor. */
function diagramLinks({ diagrams = [] }, { stipulation, stated }) {
  const link = (fen, place) =>
    h("a", { href: address("#/setup", { fen, stipulation: stipulation ?? (stated && `#${stated}`) }) }, place + 1);
  return (
    diagrams.length > 0 && [". Show ", diagrams.slice(0, DIAGRAMS_SHOWN).map((fen, place) => [" ", link(fen, place)])]
  );
}

/** For a record that has no result: the first, if `index` is null. */
export function pendingVerdict(job, index) {
  if (job.ended) return banner("unknown", "–", "No result", job.status === "cancelled" ? "The job was cancelled." : "");
  const search = job.running.find((running) => running.index === (index ?? 1));
  const title = job.status === "queued" ? "Waiting for a worker" : "Solving";
  return banner("pending", h("span.spinner"), title, search ? `So far: ${boundsText(search)}` : "");
}

export function recordFacts(result) {
  const { FEN, SetUp, ...tags } = result.tags;
  const cost = result.status !== "invalid" && `${counted(result.nodes, "node")} in ${duration(result.seconds)}`;
  const facts = [
    ["FEN", result.fen ?? FEN],
    ["Index", result.index],
    ["Id", result.id],
    ...Object.entries(tags),
    ["Rules", result.rules],
    ["Search", cost],
  ];
  const known = facts.filter(([, value]) => value && !/^[?.*]+$/.test(value));
  return [
    h("h2", recordTitle(result)),
    h(
      "dl.facts",
      known.map(([name, value]) => [h("dt", name), h("dd", value)]),
    ),
  ];
}

export function banner(status, mark, title, proof) {
  return h(`div.banner.${status}`, h("span.mark", mark), h("div", h("h2", title), h("p.small.muted", proof)));
}

function composersHeadline(result) {
  const { status, stipulation, shortest, keys, all_keys, solutions } = result;
  if (status === "unknown") return ["?", "Undecided", `No solution of ${stipulation} was found or ruled out.`];
  if (status === "no_mate") return ["–", "No solution", `Proved: ${stipulation} has none.`];
  const proof = shortest ? "Proved, and nothing is shorter." : "Proved. A shorter solution may exist.";
  const found = solutions ? counted(solutions.length, "solution") : counted(keys.length, "key");
  return [solvedAs(result), `${stipulation} is solved`, `${proof} ${all_keys ? "In all" : "At least"} ${found}.`];
}

function headline({ status, error, fen, mate_in, shortest, keys, all_keys, no_mate_within }, bound) {
  if (status === "invalid") return ["!", "This cannot be solved", noticeText(error)];
  const [mover, other] = fen.split(" ")[1] === "w" ? ["White", "Black"] : ["Black", "White"];
  const lowerBound = no_mate_within ? `${mover} has no mate within ${counted(no_mate_within, "move")}.` : "";
  if (status === "unknown") return ["?", "Undecided", `No mate was found or ruled out. ${lowerBound}`];
  if (status === "no_mate") {
    return [
      "–",
      "No mate",
      `Proved: ${bound < 0 ? `${mover} is not mated within ${counted(-bound, "move")}.` : lowerBound}`,
    ];
  }
  const title = mate_in > 0 ? `${mover} mates in ${mate_in}` : `${other} mates in ${-mate_in}, with ${mover} to move`;
  const proof = shortest ? "Proved, and nothing is shorter." : "Proved. A shorter mate may exist.";
  const keyText = keys.length > 1 ? `Keys: ${keys.join(", ")}.` : all_keys ? "There is one key." : "";
  return [`#${mate_in}`, title, `${proof} ${keyText}`];
}
