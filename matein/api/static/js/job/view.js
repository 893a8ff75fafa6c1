// A job: its progress, its table, and the chosen result on the board. The address always says what is shown.

import { Analysis } from "../analysis/view.js";
import { address, follow, get } from "../api.js";
import { errorBox, h, onKeys } from "../dom.js";
import { GameFilters } from "../games/filters.js";
import { Replay } from "../games/replay.js";
import { sleep } from "../tasks.js";
import { jobTitle } from "../words.js";
import { gameColumns, puzzleColumns } from "./columns.js";
import { Filters } from "./filters.js";
import { Rows } from "./rows.js";
import { Summary } from "./summary.js";
import { Table } from "./table.js";

const REFRESH_MS = 400; // the browser and the API often share their cores with the workers

export async function jobView(signal, [id, index], query) {
  const paths = [`jobs/${id}`, "findings", "options"];
  const [job, kinds, schemas] = await Promise.all(paths.map((path) => get(`v1/${path}`, {}, signal)));
  if (!["puzzles", "games"].includes(job.kind))
    throw new Error("This job holds no puzzles. The API gives its results.");
  document.title = `${jobTitle(job)} · matein`;
  return new JobView(job, kinds, schemas, index && Number(index), query, signal).element;
}

class JobView {
  #error = errorBox();
  #shown = null;
  #hasNewResults = false;
  #refreshing = null;

  constructor(job, kinds, schemas, index, query, signal) {
    Object.assign(this, { job, index, signal });
    const [isMined, filter] = [job.kind === "games", () => this.#filter()];
    const step = job.total > 1 && ((way) => this.table.step(way));
    this.summary = new Summary(job, schemas);
    this.filters = isMined ? new GameFilters(query, filter) : new Filters(job, kinds, query, filter);
    this.table = new Table(job.total, isMined ? gameColumns() : puzzleColumns(kinds), (result) => this.#select(result));
    this.analysis = isMined ? new Replay(signal, step) : new Analysis(kinds, job.options, signal, step);
    const list = h("section.card.list", this.filters.element, this.table.element);
    const side = h("div.side", this.summary.element, this.#error.element, job.total > 1 ? list : this.analysis.record);
    const below = job.total > 1 && this.analysis.record;
    this.element = h(job.total > 1 ? "div.job.many" : "div.job", side, this.analysis.board, this.analysis.panel, below);

    onKeys({ j: () => this.table.step(1), k: () => this.table.step(-1) }, signal);
    this.#showJob();
    this.#showRows();
    const listeners = { onJob: (changed) => this.#change(changed), onOutage: () => this.summary.showOutage() };
    if (!job.ended) follow(job.id, signal, listeners).catch((error) => this.#lose(error));
  }

  #lose(error) {
    this.#error.show(error);
    if (error.status !== 404) return;
    this.summary.showDeleted();
    if (!this.#shown) this.analysis.showWaiting({ ...this.job, ended: true }, this.index);
  }

  #showJob() {
    this.summary.show(this.job);
    this.filters.show(this.job);
    if (!this.#shown && (!this.job.done || this.index)) this.analysis.showWaiting(this.job, this.index);
  }

  async #showRows() {
    this.summary.offerDownloads(this.filters.values);
    this.rows = new Rows(this.job, this.filters.values, this.signal);
    await this.table.show(this.rows);
    await this.#openFirst();
  }

  #change(job) {
    this.#hasNewResults ||= job.done !== this.job.done;
    this.job = job;
    this.#showJob();
    this.#refreshing ??= this.#refresh()
      .catch(this.#error.show)
      .finally(() => (this.#refreshing = null));
  }

  async #refresh() {
    while (this.#hasNewResults) {
      this.#hasNewResults = false;
      await this.table.refresh();
      await this.#openFirst();
      await sleep(REFRESH_MS, this.signal);
    }
  }

  #filter() {
    this.index = this.#shown = null;
    this.filters.show(this.job);
    this.#writeAddress();
    this.#showRows();
  }

  /** Opens the record that the address names, or else the first row, as soon as it has a result. */
  async #openFirst() {
    if (this.#shown || !this.job.done) return;
    if (!this.index) return this.table.goTo(0);
    await this.#error.guard(async () => {
      const result = await get(`v1/jobs/${this.job.id}/results/${this.index}`, {}, this.signal).catch((error) => {
        if (error.status !== 404 || this.job.ended) throw error;
      });
      const place = result && (await this.rows.locate(result.index));
      if (!result || this.#shown) return;
      await this.table.scrollTo(Math.max(0, Math.floor(place)));
      this.#select(this.rows.at(place) ?? result, place);
    });
  }

  #select(result, place) {
    this.table.mark(result.index, place);
    if (this.#shown?.index === result.index || this.signal.aborted) return;
    this.#shown = result;
    this.index = result.index;
    this.analysis.show(result);
    this.#writeAddress();
  }

  #writeAddress() {
    const record = this.index && this.job.total > 1 ? `/${this.index}` : "";
    history.replaceState(null, "", address(`#/jobs/${this.job.id}${record}`, this.filters.values));
  }
}
