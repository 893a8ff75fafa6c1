// A job's progress as a bar, coloured by verdict.

import { h } from "../dom.js";

export function progressBar({ counts, done, total }) {
  const parts = Object.entries(counts).map(([status, count]) =>
    h(`span.${status}`, { style: `width: ${(100 * count) / total}%` }),
  );
  const values = { role: "progressbar", "aria-label": "Solved", "aria-valuenow": done, "aria-valuemax": total };
  return h("span.progress", values, parts);
}
