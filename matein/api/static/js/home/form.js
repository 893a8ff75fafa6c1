// Turns pasted text or a file, and the options, into a job.

import { request } from "../api.js";
import { errorBox, fill, h, icon } from "../dom.js";
import { number } from "../words.js";

const ALGORITHMS = {
  auto: "Automatic",
  ids: "Iterative deepening",
  bfs: "Breadth-first",
  alphabeta: "Alpha-beta",
  dfpn: "Proof-number",
};
const GOALS = { shortest: "The shortest mate", any: "Any mate", keys: "Every key" };
const RULES = { auto: "As the record suggests", game: "Game: draws count", composition: "Composition" };
const POSITIONS = { auto: "As the record suggests", start: "Before the moves", end: "After the moves" };
const MAX_NAME = 200;

let draft = {}; // what the form held when the user last left it

export function puzzleForm(limits, signal) {
  const error = errorBox();
  const placeholder = "Paste a FEN or PGN, or drop a file anywhere on this page";
  const text = h("textarea", { name: "text", rows: 6, placeholder, spellcheck: "false", "aria-label": "FEN or PGN" });
  const chooser = h("input", { type: "file", hidden: true, onchange: () => submitFiles([...chooser.files]) });
  const solve = h("button.primary", "Solve");
  const form = h(
    "form.card.puzzle-form",
    { onsubmit: submitText },
    h("h1", "Prove a forced mate"),
    h("p.muted", "One position or a whole collection: FEN, PGN, EPD or a Lichess CSV, also as .gz or .zst."),
    text,
    options(limits),
    error.element,
    h("div.row", solve, h("button", { type: "button", onclick: () => chooser.click() }, icon("upload"), "Open a file")),
    chooser,
  );

  async function submit(body, name) {
    if (solve.disabled || !form.reportValidity()) return;
    const { text: _, ...query } = Object.fromEntries(new FormData(form));
    fill(solve, "Sending…").disabled = true;
    await error.guard(async () => {
      if (body.size > limits.upload_bytes) {
        throw new Error(`This is too large. An upload may have ${number(limits.upload_bytes)} bytes.`);
      }
      query.name = name.slice(0, MAX_NAME);
      const job = await (await request("v1/jobs", { method: "POST", body, query })).json();
      if (!signal.aborted) location.hash = `#/jobs/${job.id}`;
    });
    fill(solve, "Solve").disabled = false;
    error.element.scrollIntoView({ block: "nearest" });
  }

  function submitText(event) {
    event.preventDefault();
    const pasted = text.value.trim();
    if (pasted) submit(new Blob([text.value]), pasted.includes("\n") ? "Pasted text" : pasted);
    else refuse("Paste a FEN or PGN first, or choose a file or a sample.");
  }

  function submitFiles(files) {
    chooser.value = "";
    if (files.length > 1) refuse("Drop one file at a time.");
    else if (files.length) submit(files[0], files[0].name);
  }

  const refuse = (message) => error.show(new Error(message));

  text.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) form.requestSubmit();
  });
  acceptDrops(form, submitFiles, signal);
  keepDraft(form, signal);
  return { element: form, submit };
}

function options(limits) {
  const field = (label, control) => h("label.field", label, control);
  const choice = (name, labels) =>
    h(
      "select",
      { name },
      Object.entries(labels).map(([value, label]) => h("option", { value }, label)),
    );
  const check = (name, label) => h("label.check", h("input", { type: "checkbox", name, value: "true" }), label);
  const time = { type: "number", name: "time", value: Math.min(10, limits.seconds), min: 0, step: "any" };
  return [
    h(
      "div.fields",
      field("Mate in", h("input", { type: "number", name: "mate", placeholder: "As stated, or any" })),
      field("Algorithm", choice("algorithm", ALGORITHMS)),
      field("Seconds for each puzzle", h("input", time)),
    ),
    check("check", "Audit: look for second keys, shorter mates and wrong solutions"),
    h(
      "details",
      h("summary", "More options"),
      h(
        "div.fields",
        field("Find", choice("goal", GOALS)),
        field("Rules", choice("rules", RULES)),
        field("Position", choice("position", POSITIONS)),
      ),
      check("tree", "Put every variation into the downloads"),
      check("certificate", "Put a proof certificate into the JSONL download"),
    ),
  ];
}

function acceptDrops(form, onFiles, signal) {
  function handle(event) {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    form.classList.toggle("dropping", event.type === "dragover");
    if (event.type === "drop") onFiles([...event.dataTransfer.files]);
  }
  for (const type of ["dragover", "dragleave", "drop"]) addEventListener(type, handle, { signal });
}

function keepDraft(form, signal) {
  for (const [name, value] of Object.entries(draft)) {
    const control = form.elements[name];
    control[control.type === "checkbox" ? "checked" : "value"] = value;
  }
  form.querySelector("details").open = form.querySelector("details :is(input, option + option):checked") !== null;
  signal.addEventListener("abort", () => (draft = Object.fromEntries(new FormData(form))));
}
