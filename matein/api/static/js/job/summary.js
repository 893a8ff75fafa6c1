// A job's name, progress and downloads, and the buttons that cancel and delete it.

import { address, request } from "../api.js";
import { errorBox, fill, h, toolButton } from "../dom.js";
import { storedKey } from "../key.js";
import { boundsText, counted, duration, jobTitle, number } from "../words.js";
import { progressBar } from "./progress.js";

const FORMATS = ["pgn", "epd", "csv", "html", "jsonl"];
const SEARCHES_SHOWN = 3;

export class Summary {
  #error = errorBox();
  #state = h("div.state");
  #cancel = h("button.danger", { onclick: () => this.#act("POST", "/cancel") }, "Cancel");
  #downloads = h("div.downloads.small");
  #path;

  constructor(job) {
    this.#path = `v1/jobs/${job.id}`;
    const remove = toolButton("trash", "Delete this job", () => {
      if (confirm("Delete this job and its results?")) this.#act("DELETE", "", () => (location.hash = "#/"));
    });
    const title = h("h1.clipped", { title: jobTitle(job) }, jobTitle(job));
    const header = h("header", title, this.#cancel, remove);
    this.element = h("section.card.summary", header, this.#state, this.#error.element, this.#downloads);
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

  showOutage() {
    this.#state.querySelector(".status").replaceChildren("The connection is lost. Trying again…");
  }

  /** The downloads hold what the filters let through. */
  offerDownloads(filters) {
    const link = (format) => {
      const href = address(`${this.#path}/results`, { format, ...filters });
      return h("a", { href, download: true, onclick: (event) => this.#download(event, href) }, format.toUpperCase());
    };
    const isFiltered = Object.values(filters).some(Boolean);
    fill(this.#downloads, h("span.muted.grow", isFiltered ? "Download these rows" : "Download"), FORMATS.map(link));
  }

  /** A link cannot send a key, so with a key the file takes the way through the page. */
  #download(event, href) {
    if (!storedKey()) return;
    event.preventDefault();
    this.#error.guard(async () => {
      const response = await request(href);
      const [, name] = response.headers.get("Content-Disposition").match(/filename="(.*)"/);
      const file = URL.createObjectURL(await response.blob());
      h("a", { href: file, download: name }).click();
      URL.revokeObjectURL(file);
    });
  }

  #act(method, suffix, then) {
    this.#error.guard(() => request(this.#path + suffix, { method }).then(then));
  }
}

function stateText({ status, done, total, created, ended }) {
  const share = `${number(done)} of ${counted(total, "puzzle")}`;
  return {
    queued: "Waiting for a worker…",
    running: `Solving: ${share} done`,
    cancelled: `Cancelled after ${share}`,
    done: `${counted(total, "puzzle")} in ${duration((Date.parse(ended) - Date.parse(created)) / 1000)}`,
  }[status];
}
