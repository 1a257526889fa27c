import { explain } from "./calls.ts";
import { element } from "./dom.ts";

const SHOWN_MS = 6000;
let timer = 0;

export function toast(text: string): void {
  show(text, "failure");
}

export function confirmDone(text: string): void {
  show(text, "success");
}

function show(text: string, kind: "failure" | "success"): void {
  const shown = element("toast", HTMLElement);
  shown.className = kind;
  shown.textContent = text;
  shown.hidden = false;
  clearTimeout(timer);
  timer = setTimeout(() => (shown.hidden = true), SHOWN_MS);
}

export function report(failure: unknown): void {
  toast(explain(failure));
}
