import { call } from "../page/calls.ts";
import { report } from "../page/toast.ts";
import { onClick } from "./clicks.ts";

// Outside the thread, where updates do not touch it.
const dialog = Object.assign(document.createElement("dialog"), { id: "whole-output" });
dialog.setAttribute("aria-labelledby", "whole-output-subject");
dialog.addEventListener("close", () => dialog.replaceChildren());
document.body.append(dialog);

onClick("button.whole-output", async ({ dataset }) => {
  const query = new URLSearchParams({ message: dataset.message ?? "", call: dataset.call ?? "" });
  try {
    dialog.innerHTML = await (await call(`/ui${location.pathname.replace(/\/$/, "")}/output?${query}`)).text();
    dialog.showModal();
  } catch (failure) {
    report(failure);
  }
});
