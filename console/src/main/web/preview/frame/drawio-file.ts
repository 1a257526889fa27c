// Reads the pages of a draw.io file.
import { say } from "../../page/language.ts";

const MAX_INFLATED_MB = 10;

export interface DiagramPage {
  name: string;
  /** The page's XML, inflated if it was stored compressed. */
  xml(): Promise<string>;
}

export function parseXml(xml: string): Element {
  const parsed = new DOMParser().parseFromString(xml.trim(), "text/xml");
  const error = parsed.querySelector("parsererror");
  if (!error) return parsed.documentElement;
  const detail = (error.querySelector("div") ?? error).textContent;
  throw new Error(`${say("Its XML is not well formed:", "Son XML est mal formé :")} ${detail}`);
}

export function pagesOf(text: string): DiagramPage[] {
  const file = parseXml(text);
  if (file.tagName === "mxGraphModel") return [{ name: "", xml: async () => text }];
  const pages = [...file.querySelectorAll("diagram")].map((diagram, index) => ({
    name: diagram.getAttribute("name") || `Page ${index + 1}`,
    xml: async () => diagram.firstElementChild?.outerHTML ?? inflate(diagram.textContent.trim()),
  }));
  if (pages.length === 0) throw new Error(say("It holds no diagram.", "Il ne contient aucun diagramme."));
  return pages;
}

/** A compressed page is its XML, percent-encoded, deflated, then in Base64. */
async function inflate(packed: string): Promise<string> {
  if (packed === "") return "<mxGraphModel/>";
  let size = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, output) {
      size += chunk.length;
      if (size > MAX_INFLATED_MB * 1e6) throw new RangeError();
      output.enqueue(chunk);
    },
  });
  try {
    const deflated = new Blob([Uint8Array.from(atob(packed), (character) => character.charCodeAt(0))]);
    const inflated = deflated.stream().pipeThrough(new DecompressionStream("deflate-raw")).pipeThrough(limit);
    const xml = await new Response(inflated).text();
    return xml.startsWith("<") ? xml : decodeURIComponent(xml);
  } catch {
    throw new Error(
      size > MAX_INFLATED_MB * 1e6
        ? say(`It inflates to over ${MAX_INFLATED_MB} MB.`, `Décompressée, elle dépasse ${MAX_INFLATED_MB} Mo.`)
        : say("Its compressed data is damaged.", "Ses données compressées sont endommagées."),
    );
  }
}
