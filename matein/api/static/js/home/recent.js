// The newest jobs, kept up to date while any of them runs.

import { get } from "../api.js";
import { errorBox, fill, h } from "../dom.js";
import { progressBar } from "../job/progress.js";
import { latestOnly, sleep } from "../tasks.js";
import { ago, counted, jobTitle, number } from "../words.js";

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
    error.guard(async () => {
      for (;;) {
        const { jobs, total } = await get("v1/jobs", { offset, limit: PAGE }, signal);
        const entries = jobs.filter((job) => job.kind === "puzzles").map(entry);
        fill(list, entries.length ? entries : h("p.empty", "Nothing yet. What you solve is kept here."));
        [newer.hidden, older.hidden] = [offset === 0, offset + PAGE >= total];
        if (jobs.every((job) => job.ended)) return;
        await sleep(REFRESH_MS, signal);
      }
    });
  }

  show(0);
  return h("section.card.recent", h("header", h("h2", "Recent jobs"), newer, older), error.element, list);
}

function entry(job) {
  const size =
    job.status === "done" ? counted(job.total, "puzzle") : `${number(job.done)} of ${number(job.total)}, ${job.status}`;
  return h(
    "a",
    { href: `#/jobs/${job.id}` },
    h("span.clipped", jobTitle(job)),
    h("span.row.small.muted", h("span.grow", size), ago(job.created)),
    progressBar(job),
  );
}
