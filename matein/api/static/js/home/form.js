// Turns pasted text or a file, and the options, into a job.

import { request } from "../api.js";
import { errorBox, fill, h, icon } from "../dom.js";
import { number } from "../words.js";

const LABELS = {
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
const MAX_NAME = 200;

let draft = {}; // what the form held when the user last left it

export function puzzleForm(limits, schemas, signal) {
  const error = errorBox();
  const placeholder = "Paste a FEN or PGN, or drop a file anywhere on this page";
  const text = h("textarea", { name: "text", rows: 6, placeholder, spellcheck: "false", "aria-label": "FEN or PGN" });
  const chooser = h("input", { type: "file", hidden: true, onchange: () => submitFiles([...chooser.files]) });
  const solve = h("button.primary", "Solve");
  const form = h(
    "form.card.puzzle-form",
    { onsubmit: submitText },
    h("h1", "Prove a forced mate"),
    h("p.muted", "One position or a whole collection: FEN, PGN, EPD, CSV, JSON, Popeye or Olive, also as .gz or .zst."),
    text,
    options(schemas),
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

function options(schemas) {
  const controls = (...names) => names.map((name) => control(name, schemas[name]));
  return [
    h("div.fields", controls("mate", "algorithm", "time")),
    controls("check"),
    h(
      "details",
      h("summary", "More options"),
      h("div.fields", controls("goal", "rules", "position", "stipulation")),
      controls("tree", "certificate"),
    ),
  ];
}

/** The service declares each option's name, choices and help. */
function control(name, { title, description, type, anyOf, enum: choices }) {
  if (type === "boolean") return h("label.check", h("input", { type: "checkbox", name, value: "true" }), description);
  const entries = choices?.map((value) => h("option", { value }, LABELS[value] ?? value));
  const input = entries
    ? h("select", { name }, entries)
    : h("input", { type: anyOf?.[0].type === "string" ? "text" : "number", name, step: "any", placeholder: "Automatic" });
  return h("label.field", { title: description }, title, input);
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
