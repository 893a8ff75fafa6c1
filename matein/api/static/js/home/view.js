// The start: the form, the samples and the recent jobs.

import { get } from "../api.js";
import { h } from "../dom.js";
import { puzzleForm } from "./form.js";
import { recentJobs } from "./recent.js";
import { sampleGallery } from "./samples.js";

export async function homeView(signal) {
  const catalogues = ["limits", "options", "samples"].map((name) => get(`v1/${name}`, {}, signal));
  const [limits, options, samples] = await Promise.all(catalogues);
  const form = puzzleForm(limits, options, signal);
  return h("div.home", form.element, recentJobs(signal), sampleGallery(samples, form.submitSample, signal));
}
