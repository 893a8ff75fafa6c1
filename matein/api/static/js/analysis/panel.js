// The frame beside the board, which puzzles and games share.

import { h, onKeys, toolButton } from "../dom.js";

/** `step(1 or -1)` opens the neighbouring record, if the job has several. */
export function panelOf(verdict, noun, step, ...parts) {
  const neighbours = step && [
    toolButton("up", `Previous ${noun} (K)`, () => step(-1)),
    toolButton("down", `Next ${noun} (J)`, () => step(1)),
  ];
  return h("section.card.panel", h("div.heading", verdict, h("div.neighbours", neighbours)), parts);
}

/** Binds `actions` to their keys and returns buttons for them. They do nothing unless `isReady()`. */
export function stepControls(actions, isReady, signal) {
  const keys = Object.fromEntries(Object.entries(actions).map(([key, act]) => [key, () => isReady() && act()]));
  onKeys(keys, signal);
  return h(
    "div.controls",
    toolButton("flip", "Turn the board (F)", keys.f),
    toolButton("first", "Back to the start (Home)", keys.Home),
    toolButton("back", "Previous move (←)", keys.ArrowLeft),
    toolButton("forward", "Next move (→)", keys.ArrowRight),
    toolButton("last", "Last move (End)", keys.End),
  );
}
