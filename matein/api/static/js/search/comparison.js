// Runs every algorithm on the same problem, and charts what each one spent.

import { ask } from "../api.js";
import { errorBox, fill, h } from "../dom.js";
import { latestOnly } from "../tasks.js";
import { duration, number } from "../words.js";
import { algorithmName } from "./names.js";
import { shortOutcome } from "./outcome.js";

/** `unit` is the value at which a bar begins. */
const MEASURES = [
  { field: "nodes", title: "Nodes", format: number, unit: 1 },
  { field: "peak_frontier", title: "Peak frontier", format: number, unit: 1 },
  { field: "seconds", title: "Time", format: duration, unit: 1e-5 },
];

export class Comparison {
  #error = errorBox();
  #chart = h("div");
  #problem;
  #request;
  #nextRun;

  /** `request(algorithm)` gives the body for `v1/search`. */
  constructor(problem, request, signal) {
    [this.#problem, this.#request, this.#nextRun] = [problem, request, latestOnly(signal)];
    const button = h("button", { onclick: () => this.#error.guard(() => this.#run()) }, "Compare all");
    this.element = h(
      "section.card.comparison",
      h("header", h("h2", "Algorithms side by side"), button),
      this.#error.element,
      this.#chart,
    );
    this.clear();
  }

  clear() {
    this.#nextRun();
    fill(
      this.#chart,
      h(
        "p.muted",
        `Run all ${this.#problem.algorithms.length} algorithms on this problem, with the same budget and the settings in sight.`,
      ),
    );
  }

  /** One at a time, so that they do not take each other's time. */
  async #run() {
    const signal = this.#nextRun();
    const requests = this.#problem.algorithms.map(({ name }) => this.#request(name));
    const reports = [];
    try {
      for (const request of requests) {
        this.#draw(reports);
        reports.push(await ask("v1/search", request, signal));
      }
      this.#draw(reports);
    } catch (error) {
      if (!signal.aborted) this.clear();
      throw error;
    }
  }

  #draw(reports) {
    const bar = ({ field, format, unit }, report) => {
      const size = (measured) => Math.log1p(measured[field] / unit);
      const share = size(report) / (Math.max(...reports.map(size)) || 1);
      return h("td", { "data-measure": field }, h("span.bar", { style: `--share: ${share}` }), format(report[field]));
    };
    const row = ({ name }, place) => {
      const report = reports[place];
      const heading = h("th", { scope: "row" }, algorithmName(name));
      if (!report) return h("tr", heading, h("td", { colspan: 4 }, place === reports.length && h("span.spinner")));
      const proved = report.optimal && report.status === "solved" && h("span.small.muted", " proved");
      const result = h("td", h("span.chip", shortOutcome(report, this.#problem.kind)), proved);
      return h(
        `tr.${report.status}`,
        heading,
        result,
        MEASURES.map((measure) => bar(measure, report)),
      );
    };
    const titles = ["Algorithm", "Result", ...MEASURES.map(({ title }) => title)].map((title) =>
      h("th", { scope: "col" }, title),
    );
    const table = h("table.chart", h("thead", h("tr", titles)), h("tbody", this.#problem.algorithms.map(row)));
    fill(this.#chart, table, h("p.small.muted", "Shorter is better. The bars are on a logarithmic scale."));
  }
}
