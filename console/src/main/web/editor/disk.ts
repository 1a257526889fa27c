import { call, Refusal } from "../page/calls.ts";
import { say } from "../page/language.ts";

/** The version of a file that does not exist. */
export const ABSENT = "";

/** As `TextFile.MAX_MB`. A larger body is cut off before the daemon can name the file. */
const MAX_MB = 1;

/** The text is exact, with its line ends and its byte-order mark. */
export interface DiskFile {
  text: string;
  version: string;
}

/** Unless it was saved, `file` is what somebody else wrote meanwhile. */
interface Outcome {
  isSaved: boolean;
  file: DiskFile;
}

export async function readFile(base: string, path: string): Promise<DiskFile> {
  return (await call(`${base}/text?${new URLSearchParams({ path })}`)).json();
}

/** Writes only over the given version. */
export async function writeFile(base: string, path: string, text: string, version: string): Promise<Outcome> {
  const body = new Blob([text], { type: "text/plain; charset=utf-8" });
  if (body.size > MAX_MB * 1_000_000) {
    throw new Refusal(
      say(
        `“${path}” was not saved: it is over the editor’s limit of ${MAX_MB} MB.`,
        `« ${path} » n’a pas été enregistré : il dépasse la limite de l’éditeur, ${MAX_MB} Mo.`,
      ),
    );
  }
  return (await call(`${base}/text?${new URLSearchParams({ path, version })}`, body)).json();
}
