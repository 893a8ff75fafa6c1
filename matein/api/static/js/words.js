// Numbers, times and results in words.

export const STATUSES = { mate: "Mate", no_mate: "No mate", unknown: "Undecided", invalid: "Invalid" };
export const GRAVITIES = {
  diagram: "Broken diagram",
  solution: "Wrong solution",
  cook: "Cook",
  dual: "Dual",
  open: "Open",
};
export const CHOICES = {
  auto: "Automatic",
  ids: "Iterative deepening",
  bfs: "Breadth-first",
  alphabeta: "Alpha-beta",
  dfpn: "Proof-number",
  shortest: "The shortest mate",
  any: "Any mate",
  keys: "Every key",
  game: "Game: draws count",
  composition: "Composition",
  start: "Before the moves",
  end: "After the moves",
};
const UNITS = { day: 86400, hour: 3600, minute: 60 };

export const number = (value) => value.toLocaleString("en", { maximumFractionDigits: 2 });
export const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
export const capitalized = (text) => text.charAt(0).toUpperCase() + text.slice(1);
export const labelOf = (code) => capitalized(code.replaceAll("_", " "));

export function duration(seconds) {
  const [value, unit] = seconds < 1 ? [seconds * 1000, "ms"] : [seconds, "s"];
  return `${number(value < 100 ? Number(value.toPrecision(2)) : Math.round(value))} ${unit}`;
}

export function ago(time) {
  const seconds = (Date.now() - Date.parse(time)) / 1000;
  const [unit, size] = Object.entries(UNITS).find(([, size]) => seconds >= size) ?? [];
  return unit ? `${counted(Math.floor(seconds / size), unit)} ago` : "just now";
}

export const recordNoun = (job) => (job.kind === "games" ? "game" : "puzzle");

export function jobTitle(job) {
  return job.name || `Job ${job.id.slice(0, 8)}`;
}

/** What a record calls itself. PGN fills unknown tags with question marks. */
export function recordTitle({ tags, id, index, name, mates }) {
  const known = (name) => (/[^?.\s]/.test(tags[name] ?? "") && !/^#-?\d+$/.test(tags[name]) ? tags[name] : null);
  const title = [known("White"), known("Black")].filter(Boolean).join(" – ") || id || known("Event");
  return [name, title].filter(Boolean).join(": ") || `${mates ? "Game" : "Puzzle"} ${index}`;
}

/** The sign of a result's stipulation, such as `#` or `h#`. */
export const kindOf = ({ stipulation }) => stipulation?.match(/^\w?[#=]/)[0] ?? "#";

/** The length that is proved, as composers write it. */
export function solvedAs(result) {
  return kindOf(result) + (result.stipulation?.endsWith(".5") ? result.mate_in - 0.5 : result.mate_in);
}

export function shortVerdict(result) {
  return result.status === "mate" ? `${result.shortest ? "" : "≤ "}${solvedAs(result)}` : STATUSES[result.status];
}

export function noticeText({ message, line }) {
  return line ? `Line ${line}: ${message}` : message.replace(/^[a-z](?=[a-z ])(?!x[a-h]\d)/, capitalized);
}

/** What is proved so far about a search that is running. */
export function boundsText({ mate_in, no_mate_within }) {
  const mate = mate_in && `${mate_in > 0 ? "mate" : "mated"} in ${Math.abs(mate_in)} or less`;
  return (
    [mate, no_mate_within && `no mate within ${no_mate_within}`].filter(Boolean).join(", ") || "nothing proved yet"
  );
}
