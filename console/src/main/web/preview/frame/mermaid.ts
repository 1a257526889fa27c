import mermaid from "mermaid";
import { say } from "../../page/language.ts";
import { create, notice } from "../elements.ts";
import { CONTROLS } from "./sanitize.ts";

let drawn = 0;

/** Replaces a block of code with its diagram. One that cannot be drawn stays, under the reason. */
export async function drawMermaid(code: HTMLElement): Promise<void> {
  mermaid.initialize({
    startOnLoad: false,
    securityLevel: "strict",
    suppressErrorRendering: true,
    maxTextSize: 50_000,
    maxEdges: 500,
    theme: document.documentElement.dataset.theme === "dark" ? "dark" : "default",
  });
  try {
    const diagram = create("figure", "mermaid-diagram");
    diagram.innerHTML = (await mermaid.render(`mermaid-${++drawn}`, code.textContent)).svg;
    for (const control of diagram.querySelectorAll(["input", "area", ...CONTROLS].join())) control.remove();
    code.parentElement?.replaceWith(diagram);
  } catch (failure) {
    const sentence = say("This Mermaid diagram cannot be drawn.", "Impossible de dessiner ce diagramme Mermaid.");
    code.parentElement?.before(notice(`${sentence} ${failure instanceof Error ? failure.message : ""}`));
  }
}
