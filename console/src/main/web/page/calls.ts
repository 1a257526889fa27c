import { say } from "./language.ts";

const PAGE_KEY = "X-Page-Key";

/** The daemon answered, and said no. The message is its sentence. */
export class Refusal extends Error {}

export function pageKey(): string {
  return localStorage.getItem(PAGE_KEY) ?? "";
}

/** Gets, or posts if there is a body. Anything but a success throws. */
export async function call(url: string, body?: BodyInit, timeoutMs = 30_000): Promise<Response> {
  const response = await fetch(url, {
    method: body ? "POST" : "GET",
    body,
    headers: { [PAGE_KEY]: pageKey() },
    signal: AbortSignal.timeout(timeoutMs),
  });
  const issued = response.headers.get(PAGE_KEY);
  if (issued) localStorage.setItem(PAGE_KEY, issued);
  if (response.status === 401) await signInAgain();
  if (!response.ok) throw await refusalOf(response);
  return response;
}

/** Goes to the sign-in page, which then comes back here. */
async function signInAgain(): Promise<void> {
  // Without its key the page can do nothing, but its cookie could still read. It must not merely look signed out.
  if (!pageKey()) await fetch("/logout", { method: "POST" });
  location.assign(`/login?${new URLSearchParams({ next: location.pathname + location.search })}`);
}

/** A reverse proxy, or the server's limit on a body, answers with no sentence of ours. */
async function refusalOf(response: Response): Promise<Error> {
  if (response.headers.get("Content-Type")?.startsWith("application/json")) {
    return new Refusal((await response.json()).message);
  }
  if (response.status === 413)
    return new Refusal(say("That is too long to send.", "C’est trop long pour être envoyé."));
  return new Error(`HTTP ${response.status}`);
}

export function explain(failure: unknown): string {
  return failure instanceof Refusal ? failure.message : say("The daemon does not answer.", "Le démon ne répond pas.");
}
