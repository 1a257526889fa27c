import { say } from "../page/language.ts";

const MAX_FILES = 200;
const MAX_MB = 50;

export type ProjectFile =
  | { kind: "text"; version: string; text: string }
  | { kind: "image"; version: string; data: Blob }
  | { kind: "unreadable"; version: string; reason: string };

/** Reads the files of one preview, and remembers them so as to tell when the preview is out of date. */
export class ProjectReader {
  readonly #base: string;
  readonly #files = new Map<string, Promise<ProjectFile>>();
  #bytes = 0;

  constructor(base: string) {
    this.#base = base;
  }

  address(path: string): string {
    return `${this.#base}/raw?${new URLSearchParams({ path })}`;
  }

  async read(path: string): Promise<ProjectFile> {
    if (!this.#files.has(path) && this.#files.size >= MAX_FILES) return overLimit(path);
    const file = this.#files.get(path) ?? this.#download(path);
    this.#files.set(path, file);
    return file;
  }

  /** Throws if the daemon does not answer. */
  async isOutdated(): Promise<boolean> {
    const changes = [...this.#files].map(async ([path, file]) => {
      const known = (await file.catch(() => null))?.version;
      const response = await this.#get(path, known);
      await response.body?.cancel();
      return response.status !== 304 && versionOf(response) !== known;
    });
    return (await Promise.all(changes)).includes(true);
  }

  #get(path: string, known?: string): Promise<Response> {
    return fetch(this.address(path), {
      headers: known ? { "If-None-Match": known } : {},
      signal: AbortSignal.timeout(60_000),
    });
  }

  async #download(path: string): Promise<ProjectFile> {
    const response = await this.#get(path);
    const version = versionOf(response);
    if (response.status === 401) location.reload();
    if (!response.ok) return { kind: "unreadable", version, reason: (await response.json()).message };
    if (this.#bytes > MAX_MB * 1e6) {
      await response.body?.cancel();
      return { ...overLimit(path), version };
    }
    const data = await response.blob();
    this.#bytes += data.size;
    if (data.type.startsWith("image/")) return { kind: "image", version, data };
    // Decoding drops a byte-order mark.
    return { kind: "text", version, text: (await data.text()).replace(/\r\n?/g, "\n") };
  }
}

function versionOf(response: Response): string {
  return response.headers.get("ETag") ?? String(response.status);
}

function overLimit(path: string): ProjectFile {
  const reason = say(
    `${path} is left out: a preview reads at most ${MAX_FILES} files and ${MAX_MB} MB.`,
    `${path} est omis : un aperçu lit au plus ${MAX_FILES} fichiers et ${MAX_MB} Mo.`,
  );
  return { kind: "unreadable", version: "", reason };
}
