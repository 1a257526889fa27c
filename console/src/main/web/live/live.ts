// Keeps the page equal to what the server renders. The browser holds no state, so a reload or a sleep loses nothing.
// #live names the stream in `data-source`, and the version that came with the page in `data-version`.
import { explain } from "../page/calls.ts";
import { element } from "../page/dom.ts";
import { emit, on } from "../page/events.ts";
import { applyPatch, type Patch } from "./fragments.ts";
import { readEvents, Silence } from "./stream.ts";

export { holdOrder } from "./fragments.ts";

const RETRY_MS = 1000;
/** A stream that lasted this long is opened again at once. */
const STEADY_MS = 5000;

export interface LiveOptions {
  /** By default a hidden tab gives its connection up, and catches up when it is shown. */
  whileHidden?: boolean;
  /** Wraps each change to the page, to keep the reader's place. */
  around?: (change: () => void) => void;
}

/** After changing `data-source`, emit `changed`. While the page is out of date, the body has `data-offline`. */
export async function keepLive({ whileHidden = false, around = (change) => change() }: LiveOptions = {}) {
  const live = element("live", HTMLElement);
  // Hidden tabs would otherwise take the few streams from each other without end.
  let wasDisplaced = false;
  const isWanted = () => !document.hidden || (whileHidden && !wasDisplaced);
  let source = "";
  let connection = new AbortController();
  let resume = () => {};
  const reconsider = () => {
    if (!isWanted() || source !== live.dataset.source) connection.abort();
    resume();
  };
  on("changed", reconsider);
  on("prompt-sent", reconsider);
  document.addEventListener("visibilitychange", reconsider);
  // A page that is kept for the Back button must not hold a connection.
  addEventListener("pagehide", () => connection.abort());

  for (let failures = 0; ; ) {
    const start = performance.now();
    connection = new AbortController();
    source = live.dataset.source ?? "";
    const url = new URL(source, location.href);
    url.searchParams.set("version", live.dataset.version ?? "");
    try {
      for await (const { name, data } of isWanted() ? readEvents(url.href, connection.signal) : []) {
        failures = 0;
        wasDisplaced = name === "displaced";
        showOffline("");
        if (name === "patch") show(live, JSON.parse(data), around);
      }
    } catch (failure) {
      // One failure may be a proxy that cut the stream, or this page being left.
      if (!connection.signal.aborted && (++failures > 1 || failure instanceof Silence)) showOffline(explain(failure));
    }
    const atOnce = connection.signal.aborted || (failures < 2 && performance.now() - start > STEADY_MS);
    await new Promise<void>((resolve) => {
      resume = resolve;
      if (isWanted()) setTimeout(resolve, atOnce ? 50 : RETRY_MS);
    });
  }
}

function show(live: HTMLElement, patch: Patch, around: (change: () => void) => void) {
  // If the patch fails half-way, the next stream sends the whole page.
  live.dataset.version = "";
  around(() => {
    const focused = document.activeElement?.getAttribute("id");
    applyPatch(patch);
    if (focused && document.activeElement === document.body) {
      document.getElementById(focused)?.focus({ preventScroll: true });
    }
    emit("live-updated", null);
  });
  live.dataset.version = patch.version;
}

function showOffline(cause: string) {
  const notice = element("offline", HTMLElement);
  if (notice.textContent === cause) return;
  notice.textContent = cause;
  notice.hidden = cause === "";
  document.body.toggleAttribute("data-offline", cause !== "");
}
