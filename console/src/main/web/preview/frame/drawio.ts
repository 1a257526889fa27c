import { say } from "../../page/language.ts";
import type { ProjectDocument } from "../document.ts";
import { create, notice } from "../elements.ts";
import { type DiagramPage, pagesOf, parseXml } from "./drawio-file.ts";
import { drawModel } from "./drawio-graph.ts";
import { confineLinks } from "./links.ts";

const MAX_XML_SHOWN = 200_000;

// A frame shows one file, so these last through its changes.
let chosenPage = 0;
let isActualSize = false;

/** Draws the chosen page of a draw.io file, with a way to the others and to its XML. */
export async function drawDiagrams(source: ProjectDocument, redraw: () => void): Promise<HTMLElement> {
  const pages = pagesOf(source.text);
  chosenPage = Math.min(chosenPage, pages.length - 1);
  const main = create("main", "drawio", toolbar(pages, redraw));
  let xml = source.text;
  try {
    xml = (await pages[chosenPage]?.xml()) ?? xml;
    const { svg, omissions } = await drawModel(parseXml(xml), source);
    main.append(...omissions.map(notice));
    if (svg) main.append(create("div", "sheet", svg));
    confineLinks(main, source.path);
  } catch (failure) {
    const sentence = say("This page cannot be drawn.", "Impossible de dessiner cette page.");
    main.append(notice(`${sentence} ${failure instanceof Error ? failure.message : ""}`));
  }
  const shown = xml.length > MAX_XML_SHOWN ? `${xml.slice(0, MAX_XML_SHOWN)}…` : xml;
  main.append(create("details", "", create("summary", "", "XML"), create("pre", "source", shown)));
  return main;
}

function toolbar(pages: DiagramPage[], redraw: () => void): HTMLElement {
  const tabs = pages.map((page, index) => {
    const tab = create("button", "quiet", page.name);
    tab.id = `page-${index}`;
    tab.ariaPressed = String(index === chosenPage);
    tab.onclick = () => {
      chosenPage = index;
      redraw();
    };
    return tab;
  });
  const zoom = create("button", "quiet zoom", say("Actual size", "Taille réelle"));
  zoom.ariaPressed = String(isActualSize);
  zoom.onclick = () => {
    isActualSize = !isActualSize;
    zoom.ariaPressed = String(isActualSize);
  };
  return create("nav", "", ...(tabs.length > 1 ? tabs : []), zoom);
}
