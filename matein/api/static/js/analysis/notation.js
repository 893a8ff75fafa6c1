// The current line as a score sheet, the choice of next moves, and a move's worth in words.

import { h } from "../dom.js";
import { counted } from "../words.js";
import { PASS } from "./moves.js";

const ANSWERS_SHOWN = 4;
const DRAWS = { fifty_moves: "the fifty-move draw", repetition: "a draw by repetition" };

export function scoreSheet(line, current, go) {
  return [...Map.groupBy(line, numberOf)].map(([number, moves]) =>
    h(
      "div.turn",
      h("span.number", number),
      moves[0].side === "Black" && h("span.move.muted", "…"),
      moves.map((move) => moveButton(move, move === current, go, spelt(move), h("span.score", score(move)))),
    ),
  );
}

/** The moves after `move` in rows. Defences that get the same answer share one. */
export function choiceRows(move) {
  const row = (child) => (child.isAttack || child.uci === PASS ? child : detail(child) + score(child));
  const rows = [...Map.groupBy(move.children, row).values()];
  const rank = ([first]) => (first.uci === PASS ? (first.isAttack ? 1 : -1) : 0); // threats first, set play last
  return rows.sort((a, b) => rank(a) - rank(b));
}

export function choiceTitle(move) {
  if (!move.children.length) return "";
  if (move.isHelp) return `${move.otherSide}’s moves`;
  return `${move.otherSide}’s ${move.isAttack ? "defences" : move.parent ? "moves" : "keys and tries"}`;
}

export function choiceList(move, next, go) {
  const name = (child) => (child.uci !== PASS ? spelt(child) : child.isAttack ? "Set play" : "Threat");
  return choiceRows(move).map((row) =>
    h(
      "div.choice",
      { onclick: (event) => event.target.closest("button") || go(row[0]) },
      h(
        "span.options",
        row.map((child) => moveButton(child, child === next, go, name(child))),
      ),
      h("span.detail", detail(row[0])),
      h("span.score", score(row[0])),
    ),
  );
}

/** What is proved about a move, or null if nothing is. */
export function comment(move) {
  if (move.uci === PASS) return `If ${move.side} could pass:`;
  const name = numbered(move);
  const attacker = move.isAttack ? move.side : move.otherSide;
  const length = `${move.mateIn + move.isAttack}${move.isExact ? "" : " or less"}`;
  if (move.san.endsWith("#")) return `${name} Checkmate.`;
  if (move.draw === "stalemate") return `${name} Stalemate.`;
  if (move.kind !== "#") return composersComment(move, name);
  if (move.draw) return `After ${name}, ${move.isAttack ? move.otherSide : move.side} can claim ${DRAWS[move.draw]}.`;
  if (move.mateIn !== null) {
    if (move.isMistake) return `${name} is too slow: it mates in ${length}, not in ${move.allowed + 1}.`;
    if (!move.isAttack) return `After ${name}, ${attacker} mates in ${length}.`;
    const idea = threats(move) ? `, and threatens ${threats(move)}` : move.isZugzwang ? ", by zugzwang" : "";
    return `${name} mates in ${length}${idea}.`;
  }
  if (move.noMateWithin === null) return null;
  if (!move.hasDeadline) {
    return `After ${name}, ${attacker} has no mate within ${counted(move.noMateWithin, "move")}. A longer one may exist.`;
  }
  if (!move.isAttack && !move.noMateWithin) return `${name} escapes the mate.`;
  if (!move.isAttack) return `After ${name}, ${attacker} has no mate within ${counted(move.noMateWithin, "move")}.`;
  return move.refutation ? `${name} is refuted by ${numbered(move.refutation)}` : `${name} does not mate in time.`;
}

function composersComment(move, name) {
  if (move.mateIn === null) {
    if (move.noMateWithin === null) return null;
    return move.refutation
      ? `${name} is refuted by ${numbered(move.refutation)}`
      : `${name} leaves no solution in time.`;
  }
  if (move.isMistake) return `${name} is too slow.`;
  if (move.mateIn === 0) return `${name} ${move.children.length ? "forces the end" : "meets the stipulation"}.`;
  const attacker = move.isAttack ? move.side : move.otherSide;
  return `After ${name}, ${attacker} needs ${move.isExact ? "" : "at most "}${counted(move.mateIn, "more move")}.`;
}

export function glyph(move) {
  if (!move.parent || move.san.endsWith("#")) return "";
  return move.isMistake ? "?" : move.isKey || move.isRefutation ? "!" : "";
}

function moveButton(move, isCurrent, go, ...content) {
  const kind = move.isMistake ? ".mistake" : move.isKey || move.isRefutation ? ".strong" : "";
  return h(`button.move${kind}`, { "aria-current": isCurrent && "true", onclick: () => go(move) }, content);
}

function detail(move) {
  if (move.refutation) return `but ${numbered(move.refutation)}`;
  if (!move.isAttack) return answers(move) || (move.noMateWithin === null ? "" : "escapes");
  if (move.uci === PASS) return `if ${move.otherSide} had to move`;
  return threats(move) ? `threat ${threats(move)}` : move.isZugzwang ? "zugzwang" : "";
}

function threats(move) {
  const pass = move.children.find((reply) => reply.uci === PASS);
  return pass && answers(pass);
}

function answers(move) {
  const mates = move.children.filter((answer) => answer.mateIn !== null && !answer.isMistake);
  const names = mates.slice(0, ANSWERS_SHOWN).map((answer, place) => (place ? spelt(answer) : numbered(answer)));
  return names.join(", ") + (mates.length > ANSWERS_SHOWN ? ", …" : "");
}

/** The moves to mate, counting this one if it is the attacker's. */
function score({ mateIn, isExact, isAttack, kind, isHelp }) {
  return mateIn && !isHelp ? `${isExact ? "" : "≤"}${kind}${mateIn + isAttack}` : "";
}

function spelt(move) {
  return move.san + glyph(move);
}

function numbered(move) {
  return `${numberOf(move)}${move.side === "White" ? "." : "…"}${spelt(move)}`;
}

function numberOf(move) {
  return Math.ceil(move.ply / 2);
}
