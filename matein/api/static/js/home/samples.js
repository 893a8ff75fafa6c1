// The sample puzzles, as small boards to click.

import { boardPicture } from "../api.js";
import { errorBox, fill, h } from "../dom.js";

const SHOWN_FIRST = 12;

export function sampleGallery(samples, submit, signal) {
  const error = errorBox();
  const stride = Math.ceil(samples.length / SHOWN_FIRST);
  const gallery = h("div.gallery", samples.filter((_, place) => place % stride === 0).map(tile));
  const more = h("button", { onclick: showAll }, "Show all");
  const all = new Blob([samples.map((sample) => sample.pgn).join("\n\n")]);
  const solveAll = h("button", { onclick: () => submit(all, "All samples") }, `Solve all ${samples.length}`);

  function showAll() {
    fill(gallery, samples.map(tile));
    more.remove();
  }

  function tile({ name, fen, stipulation, pgn }) {
    const board = h("span.diagram");
    error.guard(async () => fill(board, await boardPicture({ fen, coordinates: false }, signal)));
    const caption = h("span.caption", h("span.chip.mate", stipulation), h("span.clipped", name));
    return h("button.sample", { title: name, onclick: () => submit(new Blob([pgn]), name) }, board, caption);
  }

  return h("section.card.samples", h("header", h("h2", "Samples"), more, solveAll), error.element, gallery);
}
