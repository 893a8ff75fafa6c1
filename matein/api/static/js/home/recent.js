// The newest jobs, kept up to date, through outages too.

import { get } from "../api.js";
import { errorBox, fill, h } from "../dom.js";
import { progressBar } from "../job/progress.js";
import { latestOnly, sleep } from "../tasks.js";
import { ago, counted, jobTitle, number, recordNoun } from "../words.js";

const PAGE = 20;
const REFRESH_MS = 1000;

export function recentJobs(viewSignal) {
  const error = errorBox();
  const list = h("div.jobs");
  const newer = h("button", { hidden: true, onclick: () => show(offset - PAGE) }, "Newer");
  const older = h("button", { hidden: true, onclick: () => show(offset + PAGE) }, "Older");
  const nextPage = latestOnly(viewSignal);
  let offset = 0;

  function show(from) {
    const signal = nextPage();
    offset = from;
    keepShowing(signal).catch(error.show);
  }

  async function keepShowing(signal) {
    for (;;) {
      await get("v1/jobs", { offset, limit: PAGE }, signal).then(draw, (fault) => {
        if (fault.status === 401) throw fault; // the user has declined to give the key
        error.show(fault);
      });
      await sleep(REFRESH_MS, signal);
    }
  }

  function draw({ jobs, total }) {
    const entries = jobs.filter((job) => job.uploaded).map(entry);
    const fresh = h("div", entries.length ? entries : h("p.empty", "Nothing yet. What you solve is kept here."));
    if (!fresh.isEqualNode(list.firstChild)) fill(list, fresh); // or a link would lose the focus, and a click
    [newer.hidden, older.hidden, error.element.hidden] = [offset === 0, offset + PAGE >= total, true];
  }

  show(0);
  return h("section.card.recent", h("header", h("h2", "Recent jobs"), newer, older), error.element, list);
}

function entry(job) {
  const size =
    job.status === "done"
      ? counted(job.total, recordNoun(job))
      : `${number(job.done)} of ${number(job.total)}, ${job.status}`;
  return h(
    "a",
    { href: `#/jobs/${job.id}` },
    h("span.clipped", jobTitle(job)),
    h("span.row.small.muted", h("span.grow", size), ago(job.created)),
    progressBar(job),
  );
}
