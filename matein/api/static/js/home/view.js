// The start: the form, the samples and the recent jobs.

import { get } from "../api.js";
import { h } from "../dom.js";
import { puzzleForm } from "./form.js";
import { recentJobs } from "./recent.js";
import { sampleGallery } from "./samples.js";

export async function homeView(signal) {
  const [limits, samples] = await Promise.all([get("v1/limits", {}, signal), get("v1/samples", {}, signal)]);
  const form = puzzleForm(limits, signal);
  return h("div.home", form.element, recentJobs(signal), sampleGallery(samples, form.submit, signal));
}
