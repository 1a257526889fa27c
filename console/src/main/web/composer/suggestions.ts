// The list above the composer: files after "@", commands and skills after a leading "/".
import { call } from "../page/calls.ts";
import { element } from "../page/dom.ts";
import { base, prompt } from "./elements.ts";
import { Listbox } from "./listbox.ts";

const BEFORE_CURSOR = /(?:^\/(?<command>\S*)|(?<![^\s([])@(?:["“«]\s?(?<quoted>[^"”»\n]*)|(?<bare>[^\s"“«]*)))$/;

const list = new Listbox(element("suggestions", HTMLUListElement), prompt);
let latest = 0;

/** An answer that is still on its way does not open it again. */
export function closeSuggestions(): void {
  latest++;
  list.hide();
}

export async function suggest(): Promise<void> {
  closeSuggestions();
  const asked = latest;
  const end = prompt.selectionStart;
  const typed = BEFORE_CURSOR.exec(prompt.value.slice(0, end));
  if (!typed) return;
  const { command, quoted, bare } = typed.groups ?? {};
  const [sign, source] = command === undefined ? ["@", "files"] : ["/", "commands"];
  const query = new URLSearchParams({ search: command ?? quoted ?? bare ?? "" });
  const names: string[] = await call(`${base}/${source}?${query}`)
    .then((response) => response.json())
    .catch(() => []);
  if (asked !== latest) return;
  const closingQuote = quoted !== undefined && /["”»]/.test(prompt.value.charAt(end)) ? 1 : 0;
  list.show(
    names.map((name) => sign + name),
    (label) => complete(label, typed.index, end + closingQuote),
  );
}

function complete(label: string, start: number, end: number): void {
  const text = /^@.*\s/.test(label) ? `@"${label.slice(1)}"` : label;
  prompt.setRangeText(`${text} `, start, end, "end");
  prompt.focus();
  prompt.dispatchEvent(new Event("input"));
}

/** Whether the key was meant for the list. */
export function steerSuggestions({ key, shiftKey }: KeyboardEvent): boolean {
  if (key === "Escape") closeSuggestions();
  return !shiftKey && list.handle(key === "Tab" ? "Enter" : key);
}
