// A job's name, progress and downloads, and the buttons that cancel and delete it.

import { address, request } from "../api.js";
import { errorBox, fill, h, toolButton } from "../dom.js";
import { storedKey } from "../key.js";
import { CHOICES, boundsText, counted, duration, jobTitle, number, recordNoun } from "../words.js";
import { progressBar } from "./progress.js";

const FORMATS = {
  puzzles: { pgn: "PGN", epd: "EPD", csv: "CSV", html: "Worksheet", jsonl: "JSONL" },
  games: { pgn: "Puzzles", html: "Worksheet", games: "Games", csv: "CSV", jsonl: "JSONL" },
};
const SEARCHES_SHOWN = 3;
const SAVING_MS = 60_000; // for the browser to take a download from the page's memory

export class Summary {
  #error = errorBox();
  #state = h("div.state");
  #cancel = h("button.danger", { onclick: () => this.#act("POST", "/cancel") }, "Cancel");
  #downloads = h("div.downloads.small");
  #path;
  #formats;

  /** `schemas` declare the options. */
  constructor(job, schemas) {
    this.#formats = FORMATS[job.kind];
    this.#path = `v1/jobs/${job.id}`;
    const remove = toolButton("trash", "Delete this job", () => {
      if (confirm("Delete this job and its results?")) this.#act("DELETE", "", () => (location.hash = "#/"));
    });
    const title = h("h1.clipped", { title: jobTitle(job) }, jobTitle(job));
    const header = h("header", title, this.#cancel, remove);
    const options = optionsText(job.options, schemas);
    const chosen = options && h("p.small.muted.chosen", options);
    this.element = h("section.card.summary", header, this.#state, chosen, this.#error.element, this.#downloads);
  }

  show(job) {
    this.#cancel.hidden = job.ended !== null;
    const searches = job.total > 1 ? job.running.slice(0, SEARCHES_SHOWN) : [];
    fill(
      this.#state,
      progressBar(job),
      h("p.small.status", stateText(job)),
      searches.map((search) => h("p.small.muted.clipped", `No. ${number(search.index)}: ${boundsText(search)}`)),
    );
  }

  showDeleted() {
    for (const control of [this.#downloads, ...this.element.querySelectorAll("button")]) control.hidden = true;
    fill(this.#state);
  }

  showOutage() {
    this.#state.querySelector(".status").replaceChildren("The connection is lost. Trying again…");
  }

  /** The downloads hold what the filters let through. */
  offerDownloads(filters) {
    const link = ([format, label]) => {
      const href = address(`${this.#path}/results`, { format, ...filters });
      return h("a", { href, download: true, onclick: (event) => this.#download(event, href) }, label);
    };
    const isFiltered = Object.values(filters).some(Boolean);
    fill(
      this.#downloads,
      h("span.muted", isFiltered ? "Download these rows" : "Download"),
      Object.entries(this.#formats).map(link),
    );
  }

  /** A link cannot send a key, so with a key the file takes the way through the page. */
  #download(event, href) {
    if (!storedKey()) return;
    event.preventDefault();
    this.#error.guard(async () => {
      const response = await request(href);
      const [, plain, encoded] = response.headers.get("Content-Disposition").match(/"(.*)"(?:.*''(.*))?/);
      const name = encoded ? decodeURIComponent(encoded) : plain;
      const file = URL.createObjectURL(await response.blob());
      h("a", { href: file, download: name }).click();
      setTimeout(() => URL.revokeObjectURL(file), SAVING_MS);
    });
  }

  #act(method, suffix, then) {
    this.#error.guard(() => request(this.#path + suffix, { method }).then(then));
  }
}

/** Those that are not the default. */
function optionsText(options, schemas) {
  const isChosen = ([name, value]) => name in schemas && value !== (schemas[name].default ?? null);
  const text = ([name, value]) => schemas[name].title + (value === true ? "" : `: ${CHOICES[value] ?? value}`);
  return Object.entries(options).filter(isChosen).map(text).join(" · ");
}

function stateText(job) {
  const { status, done, total, created, ended } = job;
  const share = `${number(done)} of ${counted(total, recordNoun(job))}`;
  return {
    queued: "Waiting for a worker…",
    running: `Solving: ${share} done`,
    cancelled: `Cancelled after ${share}`,
    done: `${counted(total, recordNoun(job))} in ${duration((Date.parse(ended) - Date.parse(created)) / 1000)}`,
  }[status];
}
