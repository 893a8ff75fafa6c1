// A problem's parameters and its algorithms' settings, as a form made from the service's schema.

import { fill, h } from "../dom.js";
import { labelOf } from "../words.js";
import { algorithmName } from "./names.js";

const SECONDS = 1; // short, since a comparison waits for each algorithm that cannot finish
const BUDGET = ["time", "nodes", "seed"];
const LABELS = { time: "Seconds at most", nodes: "Nodes at most", fen: "FEN", n: "Queens" };

export class SearchForm {
  #problem;
  #fields = new Map();
  #untouched;
  #algorithm;
  #summary = h("p.small.muted");

  /**
   * `ownFields` are set elsewhere, and `query` holds what was typed before.
   * `onChange` is for the parameters, and `onRun` for all else that starts a search.
   */
  constructor(problem, ownFields, query, onChange, onRun) {
    this.#problem = problem;
    for (const [name, schema] of Object.entries(problem.parameters.properties)) {
      if (!["problem", "algorithm", "trace", ...ownFields].includes(name)) this.#fields.set(name, field(name, schema));
    }
    this.#fields.get("time").control.value = SECONDS;
    this.#untouched = new Map([...this.#fields].map(([name, { control }]) => [name, textOf(control)]));
    for (const [name, { control }] of [...this.#fields].filter(([name]) => query.has(name))) {
      if (control.type === "checkbox") control.checked = true;
      else control.value = query.get(name).trim();
    }
    const options = problem.algorithms.map(({ name }) =>
      h(
        "option",
        { value: name, selected: name === (query.get("algorithm") ?? problem.default_algorithm) },
        algorithmName(name),
      ),
    );
    this.#algorithm = h("select", { name: "algorithm", onchange: () => this.element.requestSubmit() }, options);
    const onsubmit = (event) => {
      event.preventDefault();
      this.#showSettings();
      onRun();
    };
    const group = (isBudget) => {
      const fields = [...this.#fields].filter(([name]) => BUDGET.includes(name) === isBudget);
      return h(
        "div.fields",
        { onchange: onChange },
        fields.map(([, { element }]) => element),
      );
    };
    this.element = h(
      "form",
      { onsubmit },
      h("div.row", h("label.field.grow", "Algorithm", this.#algorithm), h("button.primary", "Run")),
      this.#summary,
      group(false),
      h("details", h("summary", "Budget and seed"), group(true)),
    );
    this.#showSettings();
  }

  get algorithm() {
    return this.#algorithm.value;
  }

  /** What differs from a fresh form. A field that was emptied holds a space, as the address drops empty values. */
  get typed() {
    const texts = [...this.#fields].map(([name, { control }]) => [name, textOf(control)]);
    const changed = texts.filter(([name, text]) => text !== this.#untouched.get(name));
    const algorithm = this.algorithm === this.#problem.default_algorithm ? null : this.algorithm;
    return { algorithm, ...Object.fromEntries(changed.map(([name, text]) => [name, text || " "])) };
  }

  /** The body for `v1/search`, with no setting that is out of sight. Throws if a field cannot be read. */
  request(algorithm) {
    const given = [...this.#fields]
      .filter(([name]) => this.#fits(name, algorithm) && this.#fits(name, this.algorithm))
      .map(([name, { read }]) => [name, read()]);
    return { problem: this.#problem.name, algorithm, ...Object.fromEntries(given) };
  }

  #fits(name, algorithm) {
    const takers = this.#problem.algorithms.filter(({ settings }) => name in settings);
    return !takers.length || takers.some((taker) => taker.name === algorithm);
  }

  #showSettings() {
    const { summary, settings } = this.#problem.algorithms.find(({ name }) => name === this.algorithm);
    fill(this.#summary, summary.replaceAll("`", ""));
    for (const [name, { element, control }] of this.#fields) {
      element.hidden = !this.#fits(name, this.algorithm);
      if (name in settings) control.placeholder = settings[name] ?? "";
    }
  }
}

function textOf(control) {
  return control.type === "checkbox" ? String(control.checked || "") : control.value;
}

/** `read()` gives undefined for a field that is left empty. */
function field(name, { anyOf = [], ...outer }) {
  const schema = { ...(anyOf[0]?.anyOf ?? anyOf)[0], ...outer };
  const label = LABELS[name] ?? labelOf(name);
  const title = schema.description;
  if (schema.type === "boolean") {
    const control = h("input", { name, type: "checkbox" });
    return { control, element: h("label.check", { title }, control, label), read: () => control.checked };
  }
  const isNumber = ["integer", "number"].includes(schema.type);
  const control = schema.enum
    ? h(
        "select",
        { name },
        h("option", { value: "" }, "Default"),
        schema.enum.map((value) => h("option", value)),
      )
    : h("input", { name, inputmode: isNumber && "decimal", placeholder: schema.default, spellcheck: "false" });
  if (schema.type === "string" && schema.default) control.value = schema.default; // to be edited, not typed anew
  const isWide = !isNumber && !schema.enum;
  const element = h(
    isWide ? "label.field.wide" : "label.field",
    { title },
    label,
    control,
    isWide && h("small", title),
  );
  return { control, element, read: () => parse(control.value.trim(), schema, label) };
}

/** The service reads a list of numbers from its text. A text that began filled in stays empty if it is emptied. */
function parse(text, { type, items, default: prefilled }, label) {
  if (!text) return type === "string" && prefilled ? "" : undefined;
  if (type === "string" || items?.type === "integer") return text;
  const toNumber = (word) => {
    if (!Number.isFinite(Number(word))) throw new Error(`${label}: “${word}” is not a number.`);
    return Number(word);
  };
  if (type !== "array" && type !== "object") return toNumber(text);
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new Error(`${label} must be JSON: ${error.message}`);
  }
}
