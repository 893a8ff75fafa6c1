// The table of results. Only the rows in sight exist, so its size makes no difference.

import { errorBox, fill, h } from "../dom.js";
import { number, recordTitle } from "../words.js";

const ROW_PIXELS = 34;
const MAX_PIXELS = 8_000_000; // browsers cap an element's height; past this, a pixel of scrolling skips several

export class Table {
  #error = errorBox();
  #window = h("div.window", { role: "rowgroup" });
  #track = h("div.track", this.#window);
  #scroller = h("div.scroller", { onscroll: () => this.#update() }, this.#track);
  #table = h("div.table", { role: "table" });
  #empty = h("p.empty", { hidden: true });
  #elements = new WeakMap();
  #rows;
  #loading = null;
  #selected = { index: null, place: -1 };
  #columns;
  #onSelect;

  /** `columns` has the `headings` after the number, and `cells(result)`: a flag for the title, and two more cells. */
  constructor(size, columns, onSelect) {
    this.#columns = columns;
    this.#onSelect = onSelect;
    const headings = ["Index", ...columns.headings].map((name) => h("span", { role: "columnheader" }, name));
    fill(this.#table, h("div.headings", { role: "row" }, headings), this.#empty, this.#scroller);
    this.#table.style.setProperty("--digits", `${Math.max(5, number(size).length)}ch`);
    this.element = h("div.results", this.#error.element, this.#table);
    new ResizeObserver(() => this.#update()).observe(this.#scroller);
  }

  /** Resolves once the rows in sight are shown. */
  show(rows) {
    this.#rows = rows;
    this.#selected.place = -1;
    this.#scroller.scrollTop = 0;
    return this.#update();
  }

  refresh() {
    this.#rows.expire();
    return this.#update();
  }

  /** `place` is where the record stands or, if it is not among the rows, half a row before the next. */
  mark(index, place = this.#rows.placeOf(index)) {
    this.#selected = { index, place };
    this.#draw();
  }

  /** Selects the row so far from the selected one, or else the first. */
  async step(distance) {
    const found = this.#rows.placeOf(this.#selected.index);
    const from = found >= 0 ? found : this.#selected.place;
    await this.goTo(from === -1 ? 0 : (distance > 0 ? Math.floor(from) : Math.ceil(from)) + distance);
  }

  async goTo(place) {
    if (place < 0 || place >= this.#rows.total) return;
    await this.scrollTo(place);
    if (this.#rows.at(place)) this.#onSelect(this.#rows.at(place));
  }

  scrollTo(place) {
    const { top, height, scale } = this.#geometry();
    const wanted = Math.min(place * ROW_PIXELS, Math.max(top, (place + 1) * ROW_PIXELS - height));
    this.#scroller.scrollTop = wanted / scale;
    return this.#update();
  }

  /** `top` is the pixel of the whole table that stands at the top of the window. */
  #geometry() {
    const whole = (this.#rows.total ?? 0) * ROW_PIXELS;
    const height = this.#scroller.clientHeight;
    const scale = whole > MAX_PIXELS ? (whole - height) / (MAX_PIXELS - height) : 1;
    const top = this.#scroller.scrollTop * scale;
    return {
      whole,
      height,
      scale,
      top,
      first: Math.floor(top / ROW_PIXELS),
      last: Math.floor((top + height) / ROW_PIXELS),
    };
  }

  /** One request at a time, each for what is in sight by then: a drag of the scrollbar fetches nothing on the way. */
  #update() {
    this.#draw();
    this.#loading ??= this.#error.guard(() => this.#load()).finally(() => (this.#loading = null));
    return this.#loading;
  }

  async #load() {
    for (;;) {
      const { first, last } = this.#geometry();
      if (!(await this.#rows.fetchMissing(first, last))) return;
      this.#draw();
    }
  }

  #draw() {
    const { whole, top, first, last } = this.#geometry();
    const places = Array.from({ length: Math.min(last + 1, this.#rows.total) - first }, (_, n) => first + n);
    const wanted = places.map((place) => this.#row(this.#rows.at(place)));
    this.#track.style.height = `${Math.min(whole, MAX_PIXELS)}px`;
    this.#window.style.top = `${this.#scroller.scrollTop - (top % ROW_PIXELS)}px`;
    this.#table.ariaRowCount = this.#rows.total;
    fill(this.#empty, "No results to show.").hidden = this.#rows.total !== 0;
    fill(this.#window, wanted);
  }

  #row(result) {
    if (!result) return h("div.result.waiting", { role: "row" });
    if (!this.#elements.has(result)) this.#elements.set(result, this.#newRow(result));
    const row = this.#elements.get(result);
    row.ariaCurrent = result.index === this.#selected.index || null;
    return row;
  }

  #newRow(result) {
    const cell = (selector, ...content) => h(selector, { role: "cell" }, content);
    const [flag, verdict, detail] = this.#columns.cells(result);
    return h(
      "div.result",
      { role: "row", "data-index": result.index, onmousedown: () => this.#onSelect(result) },
      cell("span.muted", number(result.index)),
      cell("span.row", h("span.clipped.grow", result.error?.message ?? recordTitle(result)), flag),
      cell("span", verdict),
      cell("span.clipped.key", detail),
    );
  }
}
