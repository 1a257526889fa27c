// Forms post without leaving the page, since a post needs the page key in a header.
import { call } from "./calls.ts";
import { emit } from "./events.ts";
import { report } from "./toast.ts";

document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (!(form instanceof HTMLFormElement) || form.method !== "post") return;
  event.preventDefault();
  if (form.dataset.confirm && !confirm(form.dataset.confirm)) return;
  const fields = new URLSearchParams();
  for (const [name, value] of new FormData(form, event.submitter)) fields.append(name, String(value));
  try {
    const next = (await call(form.action, fields)).headers.get("Location") ?? form.dataset.then;
    if (next) location.assign(next);
  } catch (failure) {
    report(failure);
  }
  emit("changed", null);
});
