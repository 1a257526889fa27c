import { explain } from "./calls.ts";
import { element } from "./dom.ts";

const SHOWN_MS = 6000;
let timer = 0;

export function toast(text: string): void {
  const shown = element("toast", HTMLElement);
  shown.textContent = text;
  shown.hidden = false;
  clearTimeout(timer);
  timer = setTimeout(() => (shown.hidden = true), SHOWN_MS);
}

export function report(failure: unknown): void {
  toast(explain(failure));
}
