// The calls that take a prompt to the daemon.
import { call, Refusal } from "../page/calls.ts";
import { say } from "../page/language.ts";
import type { Draft, DraftFile } from "./draft.ts";
import { base } from "./elements.ts";
import { loadFile } from "./storage.ts";

const SHORTEST_UPLOAD_MS = 60_000;
const SLOWEST_BYTES_PER_MS = 20;

async function contentOf({ id, name }: DraftFile): Promise<Blob> {
  const content = await loadFile(id);
  if (content) return content;
  throw new Refusal(
    say(
      `The browser no longer has “${name}”. Edit the prompt, and attach it again.`,
      `Le navigateur n’a plus «\u00a0${name}\u00a0». Modifiez le message, et joignez-le de nouveau.`,
    ),
  );
}

export async function post({ key, text, files }: Draft): Promise<void> {
  if (files.length === 0) {
    await call(`${base}/prompt`, new URLSearchParams({ key, prompt: text }));
    return;
  }
  const body = new FormData();
  body.append("key", key);
  body.append("prompt", text);
  let bytes = 0;
  for (const file of files) {
    const content = await contentOf(file);
    body.append("file", content, file.name);
    bytes += content.size;
  }
  await call(`${base}/prompt`, body, SHORTEST_UPLOAD_MS + Math.ceil(bytes / SLOWEST_BYTES_PER_MS));
}

/** False too if the daemon cannot say. */
export async function wasAccepted({ key }: Draft): Promise<boolean> {
  try {
    const answer: { accepted: boolean } = await (await call(`${base}/prompts/${key}`)).json();
    return answer.accepted;
  } catch {
    return false;
  }
}
