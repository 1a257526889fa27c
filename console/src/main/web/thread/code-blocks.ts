import { colour } from "../code/colour.ts";
import { on } from "../page/events.ts";
import { onClick } from "./clicks.ts";

const COPIED_MS = 1500;
const LANGUAGE_PREFIX = "language-";

/** The text that each block had when it was last coloured. */
const coloured = new WeakMap<Element, string>();

function colourNewCode(): void {
  for (const code of document.querySelectorAll<HTMLElement>(`#thread code[class^="${LANGUAGE_PREFIX}"]`)) {
    if (coloured.get(code) === code.textContent) continue;
    coloured.set(code, code.textContent);
    // If the parser cannot be loaded, the code stays plain until the next update.
    colour(code, code.className.slice(LANGUAGE_PREFIX.length)).catch(() => coloured.delete(code));
  }
}

/** The Clipboard API would not do: a console reached by plain HTTP does not have it. */
function copy(text: string): boolean {
  const provide = (event: ClipboardEvent) => {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
  };
  document.addEventListener("copy", provide);
  const copied = document.execCommand("copy");
  document.removeEventListener("copy", provide);
  return copied;
}

onClick(".code-block > .copy", (button) => {
  // Without its last line end, a command pasted into a shell does not run at once.
  const text = button.parentElement?.querySelector("code")?.textContent.replace(/\n$/, "") ?? "";
  button.classList.toggle("copied", copy(text));
  setTimeout(() => button.classList.remove("copied"), COPIED_MS);
});

on("live-updated", colourNewCode);
colourNewCode();
