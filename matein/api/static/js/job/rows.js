// The results that pass the filters, fetched a page at a time and only where someone looks.

import { get } from "../api.js";

const PAGES_KEPT = 20;

export class Rows {
  /** How many there are; null until the first page is here. */
  total = null;
  #pages = new Map();
  #version = 0;
  #fetchPage;
  #count;
  #size;

  constructor(job, filters, signal) {
    this.#size = job.options.tree || job.options.certificate ? 10 : 100; // those make a result large
    const query = { format: "json", limit: this.#size, ...filters };
    this.#fetchPage = (page) => get(`v1/jobs/${job.id}/results`, { ...query, offset: page * this.#size }, signal);
    this.#count = async (records) =>
      (await get(`v1/jobs/${job.id}/results`, { ...query, limit: 1, records }, signal)).total;
  }

  /** Asks for the place of a record. One that is not among the rows stands half a row before the next. */
  async locate(index) {
    const [upTo, itself] = await Promise.all([this.#count(`1-${index}`), this.#count(`${index}`)]);
    return upTo - (itself ? 1 : 0.5);
  }

  at(place) {
    return this.#pages.get(this.#pageOf(place))?.results[place % this.#size];
  }

  /** The place of a record among the rows that are here, or -1. */
  placeOf(index) {
    for (const [page, { results }] of this.#pages) {
      const found = results.findIndex((result) => result.index === index);
      if (found >= 0) return page * this.#size + found;
    }
    return -1;
  }

  /** New results can fall anywhere, so every page is out of date. It is still shown until it is fetched again. */
  expire() {
    this.#version += 1;
  }

  /** Fetches one page that these places lack. Resolves to whether there was one. */
  async fetchMissing(first, last) {
    const version = this.#version;
    const wanted = Array.from(
      { length: this.#pageOf(last) - this.#pageOf(first) + 1 },
      (_, n) => this.#pageOf(first) + n,
    );
    const age = (page) => this.#pages.get(page)?.version ?? -1;
    const [page] = wanted.filter((page) => age(page) < version).sort((a, b) => age(a) - age(b));
    if (page === undefined) return false;
    const { total, results } = await this.#fetchPage(page);
    this.total = total;
    this.#pages.delete(page);
    this.#pages.set(page, { version, results });
    if (this.#pages.size > PAGES_KEPT) this.#pages.delete(this.#pages.keys().next().value);
    return true;
  }

  #pageOf(place) {
    return Math.floor(place / this.#size);
  }
}
