import { colour } from "../../code/colour.ts";
import type { ProjectDocument } from "../document.ts";
import { create, notice } from "../elements.ts";
import { convert } from "./conversion.ts";
import { confineLinks } from "./links.ts";
import { sanitize } from "./sanitize.ts";

/** Draws Markdown, AsciiDoc, or a file that is one Mermaid diagram. */
export async function drawProse(source: ProjectDocument): Promise<HTMLElement> {
  const main = create("main", "prose");
  if (source.format === "mermaid") {
    main.append(create("pre", "", create("code", "language-mermaid", source.text)));
  } else {
    const { html, notices } = await convert(source);
    main.append(...notices.map(notice), await sanitize(html, source));
  }
  nameHeadings(main);
  for (const code of main.querySelectorAll<HTMLElement>("pre > code")) {
    const language = /\blanguage-(\S+)/.exec(code.className)?.[1]?.toLowerCase();
    if (language === "mermaid") {
      const { drawMermaid } = await import("./mermaid.ts");
      await drawMermaid(code);
    } else if (language) {
      await colour(code, language);
    }
  }
  confineLinks(main, source.path);
  // With their sizes known, the pictures do not push the reader's place away.
  await Promise.allSettled([...main.querySelectorAll("img")].map((image) => image.decode()));
  return main;
}

/** Gives headings the ids that GitHub does, since a document's links count on them. */
function nameHeadings(root: HTMLElement) {
  const uses = new Map<string, number>();
  for (const heading of root.querySelectorAll(":is(h1, h2, h3, h4, h5, h6):not([id])")) {
    const words = heading.textContent.trim().toLowerCase();
    const name = words.replace(/[^\p{L}\p{M}\p{N}_ -]/gu, "").replaceAll(" ", "-");
    const earlier = uses.get(name) ?? 0;
    uses.set(name, earlier + 1);
    heading.id = earlier === 0 ? name : `${name}-${earlier}`;
  }
}
