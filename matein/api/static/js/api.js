// The only module that talks to the service. Paths are relative, so a proxy may put the page under any prefix.

import { askForKey, storedKey } from "./key.js";
import { sleep } from "./tasks.js";

const RECONNECT_MS = 1500;
const WAIT_SECONDS = 1;

export class ApiError extends Error {
  /** `status` is 0 if there was no answer. */
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

/** A list becomes a repeated parameter. Null and empty values are left out. */
export function address(path, query = {}) {
  const pairs = Object.entries(query).flatMap(([name, values]) => [values].flat().map((value) => [name, value]));
  const search = new URLSearchParams(pairs.filter(([, value]) => (value ?? "") !== "")).toString();
  return search ? `${path}?${search}` : path;
}

export async function request(path, { query, json, ...options } = {}) {
  const key = storedKey();
  const headers = { ...(key && { "X-API-Key": key }), ...(json && { "Content-Type": "application/json" }) };
  const body = json && JSON.stringify(json);
  const response = await fetch(address(path, query), { headers, body, ...options }).catch((error) => {
    throw error.name === "AbortError" ? error : new ApiError("The service does not answer. Is it running?", 0);
  });
  if (response.ok) return response;
  if (response.status === 401) {
    if (await askForKey(key)) return request(path, { query, json, ...options });
    throw new ApiError("This service needs a key. Reload the page to enter it.", 401);
  }
  const problem = await response.json().catch(() => ({})); // a proxy's error is not JSON
  throw new ApiError(problem.detail ?? `The service answered with error ${response.status}.`, response.status);
}

export async function get(path, query, signal) {
  return (await request(path, { query, signal })).json();
}

/** The result of `v1/solve` or `v1/search`, however long it takes. No job is left behind. */
export async function ask(path, json, signal) {
  signal.throwIfAborted();
  // Without the signal: only the reply tells which job there is to delete.
  const response = await request(path, { method: "POST", json, query: { wait: WAIT_SECONDS } });
  const reply = await response.json();
  if (response.status !== 202) {
    signal.throwIfAborted();
    return reply;
  }
  try {
    await follow(reply.id, signal);
    return await get(`v1/jobs/${reply.id}/results/1`, {}, signal);
  } finally {
    request(`v1/jobs/${reply.id}`, { method: "DELETE" }).catch(() => {}); // it then stays in the list of jobs
  }
}

/** Reports each state of a job until it ends, through restarts of the service. EventSource cannot send a key. */
export async function follow(id, signal, { onJob, onOutage } = {}) {
  for (;;) {
    try {
      for await (const { event, data } of events(await request(`v1/jobs/${id}/events`, { signal }))) {
        if (event === "deleted") throw new ApiError("This job has been deleted.", 404);
        onJob?.(data);
        if (event === "end") return;
      }
    } catch (error) {
      const isPassing = error instanceof ApiError ? error.status === 0 || error.status >= 500 : !signal.aborted;
      if (!isPassing) throw error;
    }
    onOutage?.();
    await sleep(RECONNECT_MS, signal);
  }
}

async function* events(response) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (let chunk; !(chunk = await reader.read()).done;) {
    const blocks = (unfinished + chunk.value).split("\n\n");
    unfinished = blocks.pop();
    for (const block of blocks) {
      const field = (name) =>
        block
          .split("\n")
          .find((line) => line.startsWith(name))
          ?.slice(name.length);
      if (field("data: ")) yield { event: field("event: "), data: JSON.parse(field("data: ")) };
    }
  }
}

/** A board as an element. It is python-chess's drawing, and holds none of the user's text. */
export async function boardPicture(query, signal) {
  const text = await (await request("v1/board.svg", { query, signal })).text();
  return new DOMParser().parseFromString(text, "image/svg+xml").documentElement;
}
