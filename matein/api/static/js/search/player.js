// Plays the steps of a search, and lets the user move through them.

import { fill, h, icon, prefersStillness, toolButton } from "../dom.js";
import { number } from "../words.js";

const STEP_MS = 450;
const REEL_MS = 5000; // a long reel plays faster, to end within this

/** A reel has a `name`, a `length`, and `show(step)`, which draws a step and returns its caption. */
export class Player {
  #tabs = h("div.chips");
  #button = toolButton("play", "Play or pause", () => this.#toggle());
  #slider = h("input", { type: "range", min: 0, "aria-label": "Step", oninput: () => this.#seek() });
  #caption = h("p.small.muted.clipped");
  #reels = [];
  #reel;
  #frame = null;

  constructor(signal) {
    this.element = h("div.player", this.#button, this.#slider, this.#tabs, this.#caption);
    signal.addEventListener("abort", () => this.#pause());
  }

  /** Plays the reels one after the other. */
  load(reels) {
    this.#pause();
    this.#reels = reels.filter(({ length }) => length > 0);
    this.element.inert = !this.#reels.length;
    if (!this.#reels.length) return;
    if (!prefersStillness()) return this.#start(this.#reels[0]);
    this.#open(this.#reels.at(-1));
    this.#show(this.#reel.length - 1);
  }

  #start(reel) {
    this.#pause();
    this.#open(reel);
    this.#play();
  }

  #open(reel) {
    const tab = (other) =>
      h("button.chip.all", { "aria-pressed": String(other === reel), onclick: () => this.#start(other) }, other.name);
    this.#reel = reel;
    this.#slider.max = reel.length - 1;
    fill(this.#tabs, this.#reels.length > 1 && this.#reels.map(tab));
    this.#show(0);
  }

  #show(step) {
    this.#slider.value = step;
    fill(this.#caption, `Step ${number(step + 1)} of ${number(this.#reel.length)}: ${this.#reel.show(step)}`);
  }

  #seek() {
    this.#pause();
    this.#show(this.#slider.valueAsNumber);
  }

  #toggle() {
    if (this.#frame !== null) return this.#pause();
    if (this.#slider.value === this.#slider.max) this.#show(0);
    this.#play();
  }

  #play() {
    const { length, milliseconds = REEL_MS } = this.#reel;
    const [first, started, pace] = [
      this.#slider.valueAsNumber,
      performance.now(),
      Math.min(STEP_MS, milliseconds / length),
    ];
    const advance = () => {
      const step = first + Math.floor((performance.now() - started) / pace);
      if (Math.min(step, length - 1) !== this.#slider.valueAsNumber) this.#show(Math.min(step, length - 1));
      if (step < length) this.#frame = requestAnimationFrame(advance);
      else this.#playNext();
    };
    fill(this.#button, icon("pause"));
    this.#frame = requestAnimationFrame(advance);
  }

  #playNext() {
    const next = this.#reels[this.#reels.indexOf(this.#reel) + 1];
    if (next) this.#start(next);
    else this.#pause();
  }

  #pause() {
    cancelAnimationFrame(this.#frame);
    this.#frame = null;
    fill(this.#button, icon("play"));
  }
}

/** The reel of a report's trace. `draw(step)` shows one. */
export function traceReel({ trace, trace_cut }, draw) {
  function show(step) {
    const { cost, frontier } = trace[step];
    const goesOn = trace_cut && step === trace.length - 1 ? "; later steps are not shown" : "";
    draw(step);
    return `${cost === null ? "" : `cost ${number(cost)}, `}frontier ${number(frontier)}${goesOn}`;
  }
  return { name: "Search", length: trace.length, show };
}
