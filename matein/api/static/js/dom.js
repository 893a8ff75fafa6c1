// Builds elements. Strings become text nodes, so nothing that a user wrote is ever read as markup.

const SVG = "http://www.w3.org/2000/svg";
const ICONS = {
  first: "M6 5v14M18 5l-8 7 8 7z",
  back: "M15 5l-7 7 7 7",
  forward: "M9 5l7 7-7 7",
  last: "M18 5v14M6 5l8 7-8 7z",
  up: "M5 15l7-7 7 7",
  down: "M5 9l7 7 7-7",
  flip: "M7 20V4L3 8M7 4l4 4M17 4v16l4-4M17 20l-4-4",
  play: "M7 4l13 8-13 8z",
  pause: "M8 5v14M16 5v14",
  upload: "M12 16V4L7 9M12 4l5 5M4 16v4h16v-4",
  board: "M4 4h16v16H4zM12 4v16M4 12h16",
  trash: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
  theme: "M20 14A8 8 0 1 1 10 4a6.5 6.5 0 0 0 10 10z",
};

/** `h("a.small.muted", {href, onclick}, "text")`. Attributes and children that are null or false are left out. */
export function h(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  if (classes.length) element.classList.add(...classes);
  if (children[0]?.constructor === Object) setAttributes(element, children.shift());
  return fill(element, children);
}

export function svg(tag, attributes, ...children) {
  return fill(setAttributes(document.createElementNS(SVG, tag), attributes), children);
}

export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter(isPresent));
  return element;
}

export function icon(name) {
  return svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d: ICONS[name] }));
}

/** A list to choose from. `choices` maps each value to its label. */
export function selectBox(attributes, choices, chosen) {
  const option = ([value, label]) => h("option", { value, selected: value === chosen }, label);
  return h("select", attributes, Object.entries(choices).map(option));
}

export function toolButton(name, label, onclick) {
  return h("button.tool", { type: "button", title: label, "aria-label": label, onclick }, icon(name));
}

/** A place for what went wrong. `guard(action)` clears it, runs the action and shows its error. */
export function errorBox() {
  const element = h("p.error", { role: "alert", hidden: true });
  function show(error) {
    if (error.name !== "AbortError") fill(element, error.message).hidden = false;
  }
  async function guard(action) {
    element.hidden = true;
    try {
      await action();
    } catch (error) {
      show(error);
    }
  }
  return { element, show, guard };
}

export function prefersStillness() {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}

/** Scrolls `box`, and never the page, until its current element is in sight, or else to the top. */
export function reveal(box) {
  const inner = box.querySelector("[aria-current]")?.getBoundingClientRect();
  const outer = box.getBoundingClientRect();
  if (inner) box.scrollTop += Math.min(0, inner.top - outer.top) || Math.max(0, inner.bottom - outer.bottom);
  else box.scrollTop = 0;
}

/** Whether a control has a use for the key. An empty field has none for arrows, nor a list for left and right. */
function takesKey({ target, key }) {
  if (key === "Escape") return false;
  if (target.matches("select")) return ["ArrowUp", "ArrowDown", "Home", "End"].includes(key);
  return target.matches("textarea, input:not([type=checkbox])") && (key.length === 1 || target.value !== "");
}

/** Runs `actions[event.key]`, unless the user is typing or means a shortcut of the browser. */
export function onKeys(actions, signal) {
  function handle(event) {
    const isTaken = event.ctrlKey || event.metaKey || event.altKey || takesKey(event);
    if (isTaken || !Object.hasOwn(actions, event.key)) return;
    if (event.key !== "Escape") event.preventDefault(); // which would keep a dialog open
    actions[event.key]();
  }
  addEventListener("keydown", handle, { signal });
}

function setAttributes(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (isPresent(value)) element.setAttribute(name, value === true ? "" : value);
  }
  return element;
}

function isPresent(value) {
  return value !== null && value !== undefined && value !== false;
}
