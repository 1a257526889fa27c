// A page that is loaded again after each action, and then says what the action did.
import { element } from "../page/dom.ts";
import { whenAnswered } from "../page/forms.ts";

interface Result {
  message: string;
  canBeResolved: boolean;
}

const KEPT = "result";

whenAnswered(async (form, response) => {
  if (form.dataset.reloads === undefined) return;
  sessionStorage.setItem(KEPT, await response.text());
  location.reload();
});

const kept = sessionStorage.getItem(KEPT);
sessionStorage.removeItem(KEPT);
if (kept) {
  const { message, canBeResolved }: Result = JSON.parse(kept);
  const result = element("result", HTMLElement);
  result.textContent = message;
  result.hidden = false;
  result.scrollIntoView({ block: "nearest" });
  document.getElementById("resolve")?.toggleAttribute("hidden", !canBeResolved);
}
