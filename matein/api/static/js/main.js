// Shows the view that the address names, and switches the theme.

import { fill, h, icon, onKeys } from "./dom.js";
import { acceptDrops } from "./home/drops.js";
import { homeView } from "./home/view.js";
import { jobView } from "./job/view.js";
import { searchView } from "./search/view.js";
import { setUpView } from "./setup/view.js";
import { latestOnly } from "./tasks.js";

const ROUTES = [
  { pattern: /^\/?$/, section: "mates", view: homeView },
  { pattern: /^\/jobs\/(\w+)(?:\/(\d+))?$/, section: "mates", view: jobView },
  { pattern: /^\/setup$/, section: "mates", view: setUpView },
  { pattern: /^\/search(?:\/(\w+))?$/, section: "search", view: searchView },
];
const nextView = latestOnly(new AbortController().signal);

async function showView() {
  const signal = nextView();
  const [path, query] = location.hash.slice(1).split("?");
  const route = ROUTES.find(({ pattern }) => pattern.test(path));
  document.title = "matein";
  for (const link of document.querySelectorAll("[data-section]")) {
    link.ariaCurrent = link.dataset.section === route?.section ? "page" : null;
  }
  const view = await (route
    ? route.view(signal, path.match(route.pattern).slice(1), new URLSearchParams(query)).catch(failure)
    : failure(new Error("There is no page at this address.")));
  if (signal.aborted) return;
  fill(document.querySelector("main"), view);
  scrollTo(0, 0);
}

function failure(error) {
  const retry = h("button", { onclick: showView }, "Try again");
  const actions = h("div.row", retry, h("a.button", { href: "#/" }, "Back to the start"));
  return h("section.card.failure", h("p.error", { role: "alert" }, error.message), actions);
}

function setUpTheme() {
  const root = document.documentElement;
  const button = fill(document.querySelector("#theme"), icon("theme"));
  root.style.colorScheme = localStorage.getItem("matein-theme") ?? "";
  button.addEventListener("click", () => {
    const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    const other = system === "dark" ? "light" : "dark";
    root.style.colorScheme = root.style.colorScheme === other ? "" : other;
    localStorage.setItem("matein-theme", root.style.colorScheme);
  });
}

/** Escape leaves a field, folds what the focus is in, and puts away the messages. */
function closeAll() {
  document.activeElement.closest("details")?.removeAttribute("open");
  document.activeElement.blur();
  for (const error of document.querySelectorAll("main .error:not(.failure > *)")) error.hidden = true;
}

setUpTheme();
acceptDrops();
onKeys({ Escape: closeAll });
addEventListener("hashchange", showView);
showView();
