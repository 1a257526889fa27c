// Reads server-sent events. EventSource would hide why the daemon refuses, and never notice one that has frozen.
import { call } from "../page/calls.ts";

/** The daemon sends a heartbeat every 10 s. */
const SILENCE_MS = 25_000;

export class Silence extends Error {}

export interface ServerEvent {
  name: string;
  data: string;
}

/** Ends when the daemon ends the stream. Throws if it refuses, is silent or is cut off, or on the signal. */
export async function* readEvents(url: string, signal: AbortSignal): AsyncGenerator<ServerEvent> {
  const silence = new AbortController();
  const giveUp = () => silence.abort(new Silence());
  let timer = setTimeout(giveUp, SILENCE_MS);
  try {
    const response = await fetch(url, { signal: AbortSignal.any([signal, silence.signal]) });
    // A refusal is handled as any other call's is.
    if (!response.ok) await (await call(url)).body?.cancel();
    if (!response.ok || !response.body) return;
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    let unread = "";
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      clearTimeout(timer);
      timer = setTimeout(giveUp, SILENCE_MS);
      const blocks = (unread + chunk.value).split("\n\n");
      unread = blocks.pop() ?? "";
      for (const block of blocks) {
        const [, name = "", data = ""] = /^event: (\w+)\ndata: (.*)$/s.exec(block) ?? [];
        yield { name, data };
      }
    }
  } finally {
    clearTimeout(timer);
    silence.abort();
  }
}
