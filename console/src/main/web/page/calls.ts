import { say } from "./language.ts";

const PAGE_KEY = "X-Page-Key";

/** The daemon answered, and said no. The message is its sentence. */
export class Refusal extends Error {}

export function pageKey(): string {
  return localStorage.getItem(PAGE_KEY) ?? "";
}

/** Gets, or posts if there is a body. Anything but a success throws. */
export async function call(url: string, body?: BodyInit): Promise<Response> {
  const response = await fetch(url, {
    method: body ? "POST" : "GET",
    body,
    headers: { [PAGE_KEY]: pageKey() },
    signal: AbortSignal.timeout(30_000),
  });
  const issued = response.headers.get(PAGE_KEY);
  if (issued) localStorage.setItem(PAGE_KEY, issued);
  if (response.status === 401) location.assign("/login");
  if (response.status === 413) throw new Refusal(say("That is too long to send.", "C’est trop long pour être envoyé."));
  if (!response.ok) throw new Refusal((await response.json()).message);
  return response;
}

export function explain(failure: unknown): string {
  return failure instanceof Refusal ? failure.message : say("The daemon does not answer.", "Le démon ne répond pas.");
}
