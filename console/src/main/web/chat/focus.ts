// A request goes away once it is answered. The keyboard must not be sent back to the page's top.
import { hasKeyboard } from "../composer/elements.ts";
import { element } from "../page/dom.ts";
import { on } from "../page/events.ts";

let focused: Element | null = null;

document.addEventListener("focusin", () => {
  focused = document.activeElement?.closest("#live *") ?? null;
});
document.addEventListener("pointerdown", (event) => {
  if (!(event.target instanceof Node && focused?.contains(event.target))) focused = null;
});

on("live-updated", () => {
  if (!focused || focused.isConnected || document.activeElement !== document.body) return;
  // On a phone, the composer would bring the keyboard up.
  const prompt = hasKeyboard && document.querySelector<HTMLElement>("#prompt:enabled");
  (prompt || element("thread", HTMLElement)).focus({ preventScroll: true });
});
