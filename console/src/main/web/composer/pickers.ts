// The choice of backend, model and agent. A list is asked of the agent only when it is opened.
import { call, explain } from "../page/calls.ts";
import { element } from "../page/dom.ts";
import { on } from "../page/events.ts";
import { say } from "../page/language.ts";
import { base, hasKeyboard, prompt } from "./elements.ts";
import { Listbox } from "./listbox.ts";
import { fetchSetup } from "./setup.ts";

type Kind = "backend" | "model" | "agent";

interface Option {
  name: string;
  label: string;
}

const KINDS: Kind[] = ["backend", "model", "agent"];
const TITLES = { backend: "Backend", model: say("Model", "Modèle"), agent: "Agent" };

const dialog = element("picker", HTMLDialogElement);
const search = element("picker-search", HTMLInputElement);
const status = element("picker-status", HTMLElement);
const list = new Listbox(element("picker-options", HTMLUListElement), search);
let chosen = { backend: "", model: "", agent: "", offersBackends: false };
let latest = 0;

function setStatus(text: string): void {
  status.textContent = text;
  status.hidden = !text;
}

/** A room or another tab may have changed them. */
async function showChoices(): Promise<void> {
  chosen = await fetchSetup().catch(() => chosen);
  element("pick-backend", HTMLButtonElement).hidden = !chosen.offersBackends;
  for (const kind of KINDS) {
    const opener = element(`pick-${kind}`, HTMLButtonElement);
    const name = chosen[kind];
    opener.textContent = name.slice(name.lastIndexOf("/") + 1) || TITLES[kind];
    opener.title = name ? TITLES[kind] + say(`: ${name}`, `\u00a0: ${name}`) : TITLES[kind];
    opener.ariaLabel = opener.title;
  }
}

async function choose(kind: Kind, name: string): Promise<void> {
  try {
    await call(`${base}/${kind}s`, new URLSearchParams({ name }));
    await showChoices();
    dialog.close();
    if (hasKeyboard) prompt.focus();
  } catch (failure) {
    setStatus(explain(failure));
  }
}

function filter(kind: Kind, options: Option[]): void {
  const words = search.value.toLowerCase().split(/\s+/);
  const found = options.filter(({ name }) => words.every((word) => name.toLowerCase().includes(word)));
  setStatus(found.length > 0 ? "" : say("Nothing matches.", "Aucun résultat."));
  const names = new Map(found.map(({ name, label }) => [label, name]));
  const current = found.find(({ name }) => name === chosen[kind]);
  list.show([...names.keys()], (label) => choose(kind, names.get(label) ?? label), current?.label);
}

async function open(kind: Kind): Promise<void> {
  const asked = ++latest;
  element("picker-title", HTMLElement).textContent = TITLES[kind];
  search.value = "";
  search.oninput = null;
  list.hide();
  setStatus(say("Loading…", "Chargement…"));
  dialog.showModal();
  if (hasKeyboard) search.focus();
  try {
    const [response] = await Promise.all([call(`${base}/${kind}s`), showChoices()]);
    const listed: (string | Option)[] = await response.json();
    const options = listed.map((item) => (typeof item === "string" ? { name: item, label: item } : item));
    if (asked !== latest) return;
    search.oninput = () => filter(kind, options);
    filter(kind, options);
  } catch (failure) {
    if (asked === latest) setStatus(explain(failure));
  }
}

export function offerPickers(): void {
  for (const kind of KINDS) element(`pick-${kind}`, HTMLButtonElement).addEventListener("click", () => open(kind));
  search.addEventListener("keydown", (event) => {
    if (!event.isComposing && list.handle(event.key)) event.preventDefault();
  });
  addEventListener("focus", showChoices);
  on("files-changed", showChoices);
  showChoices();
}
