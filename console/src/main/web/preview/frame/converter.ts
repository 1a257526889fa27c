// The worker that turns one document into HTML. Its policy lets it fetch nothing, so it asks the frame for includes.
import type { Format } from "../document.ts";

export type ToConverter =
  { kind: "convert"; format: Format; path: string; text: string } | { kind: "included"; text: string | null };

export type FromConverter =
  /** The path is null for a target outside the project. */
  | { kind: "include"; path: string | null; target: string }
  | { kind: "converted"; html: string }
  | { kind: "failed"; cause: string }
  | { kind: "too-many-includes" };

const MAX_INCLUDES = 1000;
const FRONT_MATTER = /^---[ \t]*\n(?=[\w#"'])(.*?)\n(?:---|\.\.\.)[ \t]*(?:\n|$)/s;

const send = (message: FromConverter) => postMessage(message);
const awaited: ((text: string | null) => void)[] = [];
let includes = 0;

function include(path: string | null, target: string): Promise<string | null> {
  send(++includes > MAX_INCLUDES ? { kind: "too-many-includes" } : { kind: "include", path, target });
  return new Promise((resolve) => awaited.push(resolve));
}

async function toHtml(format: Format, path: string, text: string): Promise<string> {
  if (format === "asciidoc") return (await import("./asciidoc.ts")).asciidocToHtml(path, text, include);
  return (await import("marked")).marked(text.replace(FRONT_MATTER, "````yaml\n$1\n````\n"));
}

addEventListener("message", ({ data }: MessageEvent<ToConverter>) => {
  if (data.kind === "included") return awaited.shift()?.(data.text);
  toHtml(data.format, data.path, data.text).then(
    (html) => send({ kind: "converted", html }),
    (failure) => send({ kind: "failed", cause: String(failure) }),
  );
});
