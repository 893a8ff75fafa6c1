// The generic core: one problem, an algorithm at work on it, and all algorithms side by side. The address holds
// what the user has entered.

import { address, ask, get } from "../api.js";
import { errorBox, fill, h } from "../dom.js";
import { latestOnly } from "../tasks.js";
import { Comparison } from "./comparison.js";
import { SearchForm } from "./form.js";
import { GridStage } from "./grid.js";
import { problemName } from "./names.js";
import { outcome } from "./outcome.js";
import { Player } from "./player.js";
import { StateStage } from "./states.js";

const TRACE_STEPS = 10_000;

export async function searchView(signal, [name = "grid"], query) {
  const problems = await get("v1/problems", {}, signal);
  const problem = problems.find((known) => known.name === name);
  if (!problem) throw new Error(`There is no problem called “${name}”.`);
  document.title = `${problemName(name)} · matein`;

  const error = errorBox();
  const nextRun = latestOnly(signal);
  const stage = name === "grid" ? new GridStage(change, query) : new StateStage(problem, signal, error.show);
  const form = new SearchForm(problem, stage.ownFields, query, change, run);
  const player = new Player(signal);
  const request = (algorithm) => ({ ...form.request(algorithm), ...stage.fields });
  const comparison = new Comparison(problem, request, signal);
  const result = h("div.outcome");

  function change() {
    comparison.clear();
    run();
  }

  async function run() {
    if (signal.aborted) return;
    const running = nextRun();
    history.replaceState(null, "", address(`#/search/${name}`, { ...form.typed, ...stage.typed }));
    player.load([]);
    result.ariaBusy = true;
    await error.guard(async () => {
      const asked = { ...request(form.algorithm), trace: TRACE_STEPS };
      const report = await ask("v1/search", asked, running);
      fill(result, outcome(report, problem.kind));
      player.load(stage.reels(report, asked));
    });
    if (running.aborted) return;
    result.ariaBusy = null;
    if (!error.element.hidden) fill(result);
  }

  run();
  const link = (other) =>
    h("a", { href: `#/search/${other.name}`, "aria-current": other === problem && "page" }, problemName(other.name));
  return h(
    "div.search",
    h("nav.problems", { "aria-label": "Problem" }, problems.map(link)),
    h("section.card.stage", h("header", h("h1", problem.summary), stage.tools), stage.element, player.element),
    h("section.card.settings", form.element, error.element, result),
    comparison.element,
  );
}
