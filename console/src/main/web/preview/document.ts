// What the page and the frame that draws documents agree on.
import type { ProjectFile } from "./reader.ts";

export type Format = "markdown" | "asciidoc" | "mermaid" | "drawio";

export interface ProjectDocument {
  format: Format;
  path: string;
  text: string;
  /** The heading to start at, or "". */
  anchor: string;
  read(path: string): Promise<ProjectFile>;
  open(path: string, anchor: string): void;
}

export type FrameWindow = Window & { showDocument?: (source: ProjectDocument) => void };

/** Null for a file that is shown as code. */
export function formatOf(path: string, text: string): Format | null {
  if (/\.(md|markdown|mdown|mkd)$/i.test(path)) return "markdown";
  if (/\.(adoc|asciidoc)$/i.test(path)) return "asciidoc";
  if (/\.(mmd|mermaid)$/i.test(path)) return "mermaid";
  if (/\.(drawio|dio)(\.xml)?$/i.test(path)) return "drawio";
  // draw.io exports under a bare ".xml" too.
  return /\.xml$/i.test(path) && /^\s*(<\?xml[^>]*>\s*)?<(mxfile|mxGraphModel)\b/.test(text) ? "drawio" : null;
}
