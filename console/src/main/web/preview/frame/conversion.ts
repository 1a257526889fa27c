import { say } from "../../page/language.ts";
import type { ProjectDocument } from "../document.ts";
import type { FromConverter, ToConverter } from "./converter.ts";

const MAX_SECONDS = 20;
const MAX_HTML = 5_000_000;

/** Turns Markdown or AsciiDoc into HTML that is not yet safe. A worker does it, so that an endless text can be given up. */
export async function convert(source: ProjectDocument): Promise<{ html: string; notices: string[] }> {
  const worker = new Worker("/assets/converter.js", { type: "module" });
  const send = (message: ToConverter) => worker.postMessage(message);
  const notices = new Set<string>();
  let timer = 0;

  async function include(path: string | null, target: string) {
    const file = path === null ? null : await source.read(path);
    if (file?.kind === "text") return send({ kind: "included", text: file.text });
    if (!file) notices.add(say(`${target} is outside the project.`, `${target} est hors du projet.`));
    else if (file.kind === "unreadable") notices.add(file.reason);
    else notices.add(say(`${path} is not text.`, `${path} n’est pas du texte.`));
    send({ kind: "included", text: null });
  }

  try {
    const html = await new Promise<string>((resolve, reject) => {
      const tooSlow = say(`It takes over ${MAX_SECONDS} seconds.`, `Cela prend plus de ${MAX_SECONDS} secondes.`);
      timer = setTimeout(() => reject(new Error(tooSlow)), MAX_SECONDS * 1000);
      worker.onerror = () => reject(new Error(say("The daemon does not answer.", "Le démon ne répond pas.")));
      worker.onmessage = ({ data }: MessageEvent<FromConverter>) => {
        if (data.kind === "include") include(data.path, data.target).catch(reject);
        else if (data.kind === "converted") resolve(data.html);
        else if (data.kind === "failed") reject(new Error(data.cause));
        else
          reject(new Error(say("It includes too many files, or itself.", "Il inclut trop de fichiers, ou lui-même.")));
      };
      send({ kind: "convert", format: source.format, path: source.path, text: source.text });
    });
    if (html.length > MAX_HTML) throw new Error(say("It is over 5 MB as HTML.", "Il dépasse 5 Mo en HTML."));
    return { html, notices: [...notices] };
  } finally {
    clearTimeout(timer);
    worker.terminate();
  }
}
