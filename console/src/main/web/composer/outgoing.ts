// Prompts that have left the composer, until the daemon is known to have them. They outlive the tab.
import { explain, Refusal } from "../page/calls.ts";
import { element } from "../page/dom.ts";
import { emit, on } from "../page/events.ts";
import { say } from "../page/language.ts";
import { post, wasAccepted } from "./delivery.ts";
import { type Draft, restoreDraft } from "./draft.ts";
import { base, button, hasKeyboard, prompt, withText } from "./elements.ts";
import { load, namesStartingWith, remove, removeFile, save } from "./storage.ts";

interface Outgoing extends Draft {
  sentAt: number;
  /** Why it was not sent. Missing while no try has ended. */
  cause?: string;
  /** If not, the daemon may have it although no answer came. */
  wasRefused?: boolean;
}

const PREFIX = `outgoing ${base} `;
/** Most prompts are accepted sooner, and so never move the page. */
const SHOWN_AFTER_MS = 400;

const list = element("outgoing", HTMLUListElement);
const sending = new Set<string>();
let queue = Promise.resolve();
let isChecking = false;
let shown = "";

function stored(): Outgoing[] {
  return namesStartingWith(PREFIX)
    .flatMap((name) => load<Outgoing>(name) ?? [])
    .sort((one, other) => one.sentAt - other.sentAt);
}

export function send({ key, text, files }: Draft): void {
  deliver({ key, text, files, sentAt: Date.now() });
}

/** One at a time, so that prompts arrive in the order in which they were typed. */
function deliver(entry: Outgoing): void {
  if (sending.has(entry.key)) return;
  sending.add(entry.key);
  save(PREFIX + entry.key, entry);
  render();
  queue = queue.then(async () => {
    try {
      await post(entry);
      accepted(entry);
    } catch (failure) {
      save(PREFIX + entry.key, { ...entry, cause: explain(failure), wasRefused: failure instanceof Refusal });
      dropIfAccepted(entry);
    }
    sending.delete(entry.key);
    render();
  });
}

function accepted(entry: Outgoing): void {
  discard(entry);
  emit("prompt-sent", null);
}

function discard({ key, files }: Outgoing): void {
  remove(PREFIX + key);
  for (const file of files) removeFile(file.id);
  render();
}

async function dropIfAccepted(entry: Outgoing): Promise<void> {
  if ((await wasAccepted(entry)) && load(PREFIX + entry.key)) accepted(entry);
}

async function checkUnanswered(): Promise<void> {
  if (isChecking) return;
  isChecking = true;
  await Promise.all(
    stored()
      .filter((entry) => !entry.wasRefused && !sending.has(entry.key))
      .map(dropIfAccepted),
  );
  isChecking = false;
}

function edit(entry: Outgoing): void {
  restoreDraft(entry);
  remove(PREFIX + entry.key);
  render();
  prompt.focus();
}

/** A changed prompt has a new key, so the daemon cannot tell that it replaces this one. */
function mayHaveArrived(): HTMLElement {
  const warning = say(
    "It may have arrived. Retry cannot run it twice, but an edited copy would be a second prompt.",
    "Il est peut-être arrivé. Réessayer ne le lance pas deux fois, mais une copie modifiée serait un second message.",
  );
  return withText("p", "muted", warning);
}

function card(entry: Outgoing): HTMLLIElement {
  const item = withText("li", "unsent card", "");
  item.append(withText("p", "text", entry.text), ...entry.files.map(({ name }) => withText("span", "attached", name)));
  if (sending.has(entry.key)) {
    item.append(withText("p", "muted", say("Sending…", "Envoi…")));
    return item;
  }
  const unconfirmed = say("The daemon has not confirmed this prompt.", "Le démon n’a pas confirmé ce message.");
  const cause = withText("p", "cause", entry.cause ?? unconfirmed);
  cause.role = "alert";
  const actions = withText("div", "actions", "");
  actions.append(
    button("", say("Retry", "Réessayer"), () => deliver({ ...entry, wasRefused: false })),
    button("quiet", say("Edit", "Modifier"), () => edit(entry)),
    button("quiet", say("Discard", "Abandonner"), () => discard(entry)),
  );
  item.append(cause, ...(entry.wasRefused ? [] : [mayHaveArrived()]), actions);
  return item;
}

function render(): void {
  const all = stored();
  const due = all.filter((entry) => entry.cause || Math.abs(Date.now() - entry.sentAt) >= SHOWN_AFTER_MS);
  if (due.length < all.length) setTimeout(render, SHOWN_AFTER_MS);
  const state = JSON.stringify(due.map((entry) => [entry.key, entry.cause, sending.has(entry.key)]));
  if (state === shown) return;
  shown = state;
  if (hasKeyboard && list.contains(document.activeElement)) prompt.focus();
  list.replaceChildren(...due.map(card));
  list.hidden = due.length === 0;
  list.scrollTop = list.scrollHeight;
}

export function showOutgoing(): void {
  render();
  checkUnanswered();
  on("live-updated", checkUnanswered);
  addEventListener("storage", (event) => event.key?.startsWith(PREFIX) && render());
}
