// Files that are dropped anywhere on the page go to the form, which is opened for them if need be.

let receive = null;
const waiting = [];

export function acceptDrops() {
  function handle(event) {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.toggle("dropping", event.type === "dragover");
    if (event.type !== "drop") return;
    const items = [...event.dataTransfer.items].filter(({ kind }) => kind === "file");
    waiting.push(...items.map((item) => ({ file: item.getAsFile(), isFolder: item.webkitGetAsEntry()?.isDirectory })));
    if (receive) receive(waiting.splice(0));
    else location.hash = "#/";
  }
  for (const type of ["dragover", "dragleave", "drop"]) addEventListener(type, handle);
}

/** `onDrop` gets a list of `{file, isFolder}`, until the signal aborts. */
export function receiveDrops(onDrop, signal) {
  if (signal.aborted) return;
  receive = onDrop;
  signal.addEventListener("abort", () => (receive = null));
  if (waiting.length) onDrop(waiting.splice(0));
}
