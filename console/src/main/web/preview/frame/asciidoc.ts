import { HttpCache, HttpCacheManager, load } from "@asciidoctor/core";
import { resolvePath } from "../paths.ts";

/** Stands for the document's folder, since in a browser Asciidoctor reads includes by address. */
const FOLDER = "https://project.invalid";

type Include = (path: string | null, target: string) => Promise<string | null>;

/** Answers in the network's place. Unlike an include processor, it leaves `lines` and `tags` to Asciidoctor. */
class ProjectIncludes extends HttpCache {
  readonly #document: string;
  readonly #include: Include;

  constructor(document: string, include: Include) {
    super();
    this.#document = document;
    this.#include = include;
  }

  override async read(address: string): Promise<Response> {
    const isRelative = address.startsWith(`${FOLDER}/`);
    const target = isRelative ? address.slice(FOLDER.length + 1) : address.replace(/^file:\/\//, "");
    const text = await this.#include(isRelative ? resolvePath(this.#document, target) : null, target);
    return new Response(text, { status: text === null ? 404 : 200 });
  }
}

export async function asciidocToHtml(path: string, text: string, include: Include): Promise<string> {
  HttpCacheManager.setCache(new ProjectIncludes(path, include));
  const document = await load(text, {
    safe: "safe",
    base_dir: FOLDER,
    // A document cannot change these. Null unsets one.
    attributes: {
      "cache-uri": "",
      "data-uri": null,
      "source-highlighter": null,
      "skip-front-matter": "",
      icons: null,
      showtitle: "",
      relfilesuffix: ".adoc",
      docfile: path.slice(path.lastIndexOf("/") + 1),
    },
  });
  for (const block of document.findBy({ style: "mermaid" })) {
    block.setContext("listing");
    block.setStyle("source");
    block.setAttribute("language", "mermaid");
  }
  for (const image of document.findBy({ context: "image" })) {
    // An SVG is shown as a picture, whichever way of embedding is asked for.
    image.removeAttribute("inline-option");
    image.removeAttribute("interactive-option");
  }
  return String(await document.convert());
}
