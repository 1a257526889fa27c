// Forms post without leaving the page, since a post needs the page key in a header.
import { call, explain } from "./calls.ts";
import { emit } from "./events.ts";
import "./focus.ts";
import { confirmDone, toast } from "./toast.ts";

/** A form stays here until its answer, or until the next page, so that a double click posts once. */
const posting = new Set<HTMLFormElement>();

let onAnswer: (form: HTMLFormElement, response: Response) => Promise<void> = async () => {};

/** Lets a page read the answer to its forms. */
export function whenAnswered(listener: typeof onAnswer): void {
  onAnswer = listener;
}

/** A question that only the daemon can word, such as what a discard would lose. */
async function isConfirmed(source: string): Promise<boolean> {
  return confirm((await (await call(source, new URLSearchParams())).json()).message);
}

addEventListener("pageshow", (event) => {
  if (event.persisted) posting.clear();
});

document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (!(form instanceof HTMLFormElement) || form.method !== "post") return;
  event.preventDefault();
  const { confirm: question, confirmFrom, subject, done, then } = form.dataset;
  if (posting.has(form) || (question && !confirm(question))) return;
  posting.add(form);
  const fields = new URLSearchParams();
  for (const [name, value] of new FormData(form, event.submitter)) fields.append(name, String(value));
  try {
    if (!confirmFrom || (await isConfirmed(confirmFrom))) {
      const response = await call(form.action, fields);
      const next = response.headers.get("Location") ?? then;
      if (next) return location.assign(next);
      await onAnswer(form, response);
      if (done) confirmDone(done);
      emit("form-posted", form);
    }
  } catch (failure) {
    toast(subject ? `${subject} — ${explain(failure)}` : explain(failure));
  }
  posting.delete(form);
  emit("changed", null);
});
