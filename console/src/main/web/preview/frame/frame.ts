// Runs in the frame that draws a document.
import { say } from "../../page/language.ts";
import type { FrameWindow, ProjectDocument } from "../document.ts";
import { create, notice } from "../elements.ts";
import { followLinks, scrollToAnchor } from "./links.ts";

let latest: ProjectDocument | undefined;
let isDue = false;
let isDrawing = false;

async function draw(source: ProjectDocument): Promise<HTMLElement> {
  try {
    if (source.format === "drawio") return await (await import("./drawio.ts")).drawDiagrams(source, requestDrawing);
    return await (await import("./prose.ts")).drawProse(source);
  } catch (failure) {
    const cause = failure instanceof Error ? failure.message : String(failure);
    const sentence = say(`${source.path} cannot be drawn.`, `Impossible de dessiner ${source.path}.`);
    const text = create("pre", "source", source.text.slice(0, 200_000));
    return create("main", "", notice(`${sentence} ${cause}`), text);
  }
}

/** Swaps a finished drawing in, keeping the reader's place and the sections that they opened. */
function present(drawing: HTMLElement, anchor: string) {
  const { scrollX, scrollY } = window;
  const before = document.querySelectorAll("details");
  drawing.querySelectorAll("details").forEach((details, index) => {
    details.open = before[index]?.open ?? details.open;
  });
  const focused = document.hasFocus() ? document.activeElement?.id : "";
  document.body.replaceChildren(drawing);
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
  scrollTo(scrollX, scrollY);
  if (anchor) scrollToAnchor(anchor);
}

/** A diagram is laid out by measuring its text, so nothing is drawn while the frame is hidden. */
async function drawIfDue() {
  if (!latest || !isDue || isDrawing || !frameElement?.clientWidth) return;
  const source = latest;
  isDue = false;
  isDrawing = true;
  present(await draw(source), source.anchor);
  source.anchor = "";
  isDrawing = false;
  await drawIfDue();
}

function requestDrawing() {
  isDue = true;
  void drawIfDue();
}

function followTheme() {
  document.documentElement.dataset.theme = parent.document.documentElement.dataset.theme;
  // Only Mermaid's colours are fixed as it draws.
  if (isDrawing || document.querySelector(".mermaid-diagram")) requestDrawing();
}

followTheme();
new MutationObserver(followTheme).observe(parent.document.documentElement, { attributeFilter: ["data-theme"] });
new ResizeObserver(drawIfDue).observe(document.documentElement);
followLinks((path, anchor) => latest?.open(path, anchor));

// Keys do not leave a frame, and Escape closes the panel around it.
addEventListener("keydown", ({ key }) => {
  if (key === "Escape") frameElement?.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
});

(window as FrameWindow).showDocument = (source) => {
  latest = source;
  requestDrawing();
};
