import { keepingSelection } from "./selection.ts";

/** Longer code stays plain, since parsing it would freeze the page. */
const MAX_CHARACTERS = 200_000;

/** Wraps the element's tokens in `tok-*` spans. Its text and the reader's selection stay as they are. */
export async function colour(code: HTMLElement, languageOrFileName: string): Promise<void> {
  const text = code.textContent;
  if (text.length > MAX_CHARACTERS) return;
  const { highlight } = await import("./highlight.ts");
  const coloured = await highlight(text, languageOrFileName);
  // The text may have changed while the parser loaded.
  if (coloured && code.textContent === text) keepingSelection(code, () => code.replaceChildren(coloured));
}
