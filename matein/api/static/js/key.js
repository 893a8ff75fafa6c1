// The API key: where it is kept, and the dialog that asks for it.

const NAME = "matein-key";
let question = null;

export function storedKey() {
  return sessionStorage.getItem(NAME) ?? localStorage.getItem(NAME);
}

/** Resolves to whether there is another key to try than `refused`. Requests that fail together share one dialog. */
export async function askForKey(refused) {
  if (storedKey() !== refused) return true;
  question ??= showDialog(refused !== null).finally(() => (question = null));
  return question;
}

async function showDialog(wasWrong) {
  const dialog = document.querySelector("#key");
  const form = dialog.querySelector("form");
  dialog.querySelector(".error").hidden = !wasWrong;
  dialog.returnValue = "";
  dialog.showModal();
  await new Promise((resolve) => dialog.addEventListener("close", resolve, { once: true }));
  for (const storage of [sessionStorage, localStorage]) storage.removeItem(NAME);
  if (!dialog.returnValue) return false;
  (form.remember.checked ? localStorage : sessionStorage).setItem(NAME, form.key.value.trim());
  form.key.value = "";
  return true;
}
