// Work that can be called off.

/** Returns a function that makes signals. Each one aborts the one before it, and `parent` aborts them all. */
export function latestOnly(parent) {
  let controller;
  return () => {
    controller?.abort();
    controller = new AbortController();
    return AbortSignal.any([parent, controller.signal]);
  };
}

export async function sleep(milliseconds, signal) {
  await new Promise((resolve) => setTimeout(resolve, milliseconds));
  signal.throwIfAborted();
}
