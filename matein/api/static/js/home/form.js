// Turns pasted text or a file, and the options, into a job.

import { request } from "../api.js";
import { errorBox, fill, h, icon, selectBox } from "../dom.js";
import { CHOICES, counted, number } from "../words.js";
import { receiveDrops } from "./drops.js";

const TASKS = { auto: "Solve puzzles, mine games", solve: "Solve puzzles", mine: "Mine games" };
const MAX_NAME = 200;
/** A sample says what it asks, whatever the form holds. */
const OF_SAMPLES = { task: "solve", mate: null, stipulation: null, position: null, records: null };

let draft = {}; // what the form held when the user last left it

export function puzzleForm(limits, schemas, signal) {
  const error = errorBox();
  const placeholder = "Paste a FEN or PGN, or drop a file anywhere on this page";
  const text = h("textarea", { name: "text", rows: 6, placeholder, spellcheck: "false", "aria-label": "FEN or PGN" });
  const chooser = h("input", {
    type: "file",
    multiple: true,
    hidden: true,
    onchange: () => submitFiles([...chooser.files].map((file) => ({ file }))),
  });
  const solve = h("button.primary", "Solve");
  const note = h("p.muted", { role: "status", hidden: true });
  const form = h(
    "form.card.puzzle-form",
    { onsubmit: submitText },
    h("h1", "Prove a forced mate"),
    h(
      "p.muted",
      "A position, a book of puzzles or whole games: FEN, PGN, EPD, CSV, JSON, Popeye or Olive, also as .gz or .zst.",
    ),
    text,
    options(schemas),
    error.element,
    note,
    h(
      "div.row.wrapping",
      solve,
      h("button", { type: "button", onclick: () => chooser.click() }, icon("upload"), "Open a file"),
      h("a.button", { href: "#/setup" }, icon("board"), "Set up a position"),
    ),
    chooser,
  );

  const batch = { sending: 0, jobs: [], faults: [] };

  /** What is sent while something else is on its way joins it. Only a lone job is opened. */
  async function submit(body, name, overrides = {}) {
    if (!form.reportValidity()) return;
    const { text: _, ...query } = {
      ...Object.fromEntries(new FormData(form)),
      name: name.slice(0, MAX_NAME),
      ...overrides,
    };
    fill(solve, "Sending…").disabled = error.element.hidden = note.hidden = true;
    batch.sending += 1;
    await send(body, query).then(
      (job) => batch.jobs.push(job),
      ({ message }) => batch.faults.push({ name, message }),
    );
    if (--batch.sending) return;
    const [jobs, faults] = [batch.jobs.splice(0), batch.faults.splice(0)];
    const isLone = jobs.length + faults.length === 1;
    fill(solve, "Solve").disabled = false;
    if (faults.length) refuse(faults.map(({ name, message }) => (isLone ? message : `${name}: ${message}`)).join(" "));
    if (isLone && jobs.length && !signal.aborted) location.hash = `#/jobs/${jobs[0].id}`;
    else fill(note, `${counted(jobs.length, "file")} sent: see Recent jobs.`).hidden = !jobs.length;
  }

  async function send(body, query) {
    if (!body) throw new Error("That is a folder. Drop the files that are in it.");
    if (body.size > limits.upload_bytes) {
      throw new Error(`This is too large. An upload may have ${number(limits.upload_bytes)} bytes.`);
    }
    return (await request("v1/jobs", { method: "POST", body, query })).json();
  }

  function submitText(event) {
    event.preventDefault();
    if (solve.disabled) return;
    const pasted = text.value.trim();
    if (pasted) submit(new Blob([text.value]), pasted.includes("\n") ? "Pasted text" : pasted);
    else refuse("Paste a FEN or PGN first, or choose a file or a sample.");
  }

  function submitFiles(files) {
    for (const { file, isFolder } of files) submit(isFolder ? null : file, file.name);
    chooser.value = "";
  }

  function refuse(message) {
    error.show(new Error(message));
    error.element.scrollIntoView({ block: "nearest" });
  }

  text.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) form.requestSubmit();
  });
  keepDraft(form, signal);
  receiveDrops(submitFiles, signal);
  return { element: form, submitSample: (body, name) => submit(body, name, OF_SAMPLES) };
}

function options(schemas) {
  const controls = (...names) => names.map((name) => control(name, schemas[name]));
  return [
    h("div.fields", controls("mate", "algorithm", "time")),
    controls("check"),
    h(
      "details",
      h("summary", "More options"),
      h("div.fields", h("label.field", "Task", selectBox({ name: "task" }, TASKS)), controls("goal", "rules")),
      h("div.fields", controls("position", "stipulation", "records", "ignore")),
      controls("tree", "certificate"),
    ),
  ];
}

/** The service declares each option's name, choices and help. */
function control(name, { title, description, type, anyOf, enum: choices }) {
  if (type === "boolean") return h("label.check", h("input", { type: "checkbox", name, value: "true" }), description);
  const entries = choices?.map((value) => h("option", { value }, CHOICES[value] ?? value));
  const input = entries
    ? h("select", { name }, entries)
    : h("input", {
        type: anyOf?.[0].type === "string" ? "text" : "number",
        name,
        step: "any",
        placeholder: "Automatic",
      });
  return h("label.field", { title: description }, title, input);
}

function keepDraft(form, signal) {
  for (const [name, value] of Object.entries(draft)) {
    const control = form.elements[name];
    control[control.type === "checkbox" ? "checked" : "value"] = value;
  }
  const isSet = (control) => control.checked || control.selectedIndex > 0 || (control.type === "text" && control.value);
  form.querySelector("details").open = [...form.querySelectorAll("details :is(input, select)")].some(isSet);
  signal.addEventListener("abort", () => (draft = Object.fromEntries(new FormData(form))));
}
