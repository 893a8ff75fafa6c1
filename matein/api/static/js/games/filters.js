// Chooses among mined games, and among the mates in them.

import { h, selectBox } from "../dom.js";

const OUTCOMES = {
  "": "Every mate",
  missed: "Missed mates",
  "missed,slowed": "Missed or slowed",
  kept: "Mates that were kept",
};

export class GameFilters {
  /** `query` holds the filters to start with. */
  constructor(query, onChange) {
    this.values = Object.fromEntries(["status", "outcome", "player", "unique"].map((name) => [name, query.get(name)]));
    const { status, outcome, player, unique } = this.values;
    const box = (name, value, checked, label) =>
      h("label.check.small", h("input", { type: "checkbox", name, value, checked }), label);
    const change = (event) => {
      event.preventDefault();
      this.values = Object.fromEntries(new FormData(this.element));
      onChange();
    };
    this.element = h(
      "form.filters",
      { onchange: change, onsubmit: (event) => event.preventDefault() },
      h(
        "div.row",
        selectBox({ name: "outcome", "aria-label": "Outcome" }, OUTCOMES, outcome),
        h("input", { name: "player", value: player, placeholder: "Any player", "aria-label": "Player" }),
      ),
      h(
        "div.row.wrapping",
        box("status", "mate", Boolean(status), "Games with a mate"),
        box("unique", "true", Boolean(unique), "One solution only"),
      ),
    );
  }

  /** They show no counts. */
  show() {}
}
