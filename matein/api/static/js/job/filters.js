// Chooses rows by verdict, and in an audit by its verdict, a gravity or a finding.

import { fill, h } from "../dom.js";
import { GRAVITIES, STATUSES, capitalized, number } from "../words.js";

export class Filters {
  #chips = h("div.chips", { role: "group", "aria-label": "Verdict" });
  #select = h("select", { "aria-label": "Finding", onchange: () => this.#chooseFinding() });
  #buttons = new Map();
  #gravities = new Map();
  #options = new Map();
  #onChange;

  /** `kinds` are the kinds of finding; `query` holds the filters to start with. */
  constructor(job, kinds, query, onChange) {
    this.#onChange = onChange;
    this.values = Object.fromEntries(["status", "audit", "gravity", "finding"].map((name) => [name, query.get(name)]));
    for (const status of [null, ...Object.keys(STATUSES)]) {
      this.#buttons.set(status, h(`button.chip.${status ?? "all"}`, { onclick: () => this.#choose({ status }) }));
    }
    fill(this.#chips, [...this.#buttons.values()]);
    fill(
      this.#select,
      h("option", { value: "" }, "Any finding, or none"),
      ["sound", "faulty", "undecided", "skipped"].map((verdict) => this.#option("audit", verdict, verdict)),
      h("hr"),
      kinds.map(({ code, summary }) => this.#option("finding", code, summary)),
    );
    for (const gravity of Object.keys(GRAVITIES)) {
      const onclick = () => this.#choose({ gravity: this.values.gravity === gravity ? null : gravity });
      this.#gravities.set(gravity, h(`button.chip.${gravity}-gravity`, { onclick }));
    }
    const gravities = h("div.chips", { role: "group", "aria-label": "Gravest finding" }, [...this.#gravities.values()]);
    this.element = h("div.filters", this.#chips, job.options.check && [gravities, this.#select]);
  }

  /** The controls stay in place and only their counts change, so that a click never misses while a job runs. */
  show(job) {
    for (const [status, button] of this.#buttons) {
      showChip(
        button,
        STATUSES[status] ?? "All",
        status ? job.counts[status] : job.done,
        status === this.values.status,
      );
    }
    for (const [gravity, button] of this.#gravities) {
      showChip(button, GRAVITIES[gravity], job.gravities[gravity] ?? 0, gravity === this.values.gravity);
    }
    for (const [option, { name, value, label }] of this.#options) {
      const count = (name === "audit" ? job.audit : job.findings)[value] ?? 0;
      option.label = `${capitalized(label)} (${number(count)})`;
      option.hidden = count === 0 && !option.selected;
    }
  }

  #option(name, value, label) {
    const option = h("option", { value: `${name}:${value}`, selected: this.values[name] === value });
    this.#options.set(option, { name, value, label });
    return option;
  }

  #chooseFinding() {
    const chosen = this.#options.get(this.#select.selectedOptions[0]);
    this.#choose({ audit: null, finding: null, ...(chosen && { [chosen.name]: chosen.value }) });
  }

  #choose(values) {
    this.values = { ...this.values, ...values };
    this.#onChange();
  }
}

function showChip(button, label, count, isPressed) {
  fill(button, label, " ", h("b", number(count)));
  button.ariaPressed = isPressed;
  button.hidden = count === 0 && !isPressed;
}
