// Keeps #live equal to what the server renders. The browser holds no state, so a reload or a sleep loses nothing.
import { call, Refusal } from "../page/calls.ts";
import { element } from "../page/dom.ts";

const BUSY_MS = 250;
const IDLE_MS = 1500;
const READING_MS = 700;
const NEAR_END_PX = 80;

/** What each element was made from, before anybody typed in it or unfolded it. */
const sources = new WeakMap<Element, string>();

function remember(parent: Element) {
  for (const child of parent.children) {
    if (child.hasAttribute("data-group")) remember(child);
    else sources.set(child, child.outerHTML);
  }
}

/** Replaces only the children that differ, matched by id, which spares selections and half-typed text. */
function patch(shown: Element, wanted: Element | DocumentFragment) {
  const old = new Map([...shown.children].map((child) => [child.id, child]));
  const children = [...wanted.children].map((fresh) => {
    const current = old.get(fresh.id);
    if (fresh.hasAttribute("data-group")) {
      if (current) patch(current, fresh);
      else remember(fresh);
      return current ?? fresh;
    }
    const source = current && sources.get(current);
    if (current && (source === fresh.outerHTML || fresh.hasAttribute("data-keep"))) return current;
    sources.set(fresh, fresh.outerHTML);
    if (current instanceof HTMLDetailsElement && fresh instanceof HTMLDetailsElement) {
      const beganOpen = /^<[^>]* open=/.test(source ?? "");
      if (current.open !== beganOpen) fresh.open = current.open;
    }
    return fresh;
  });
  const kept = new Set(children);
  for (const child of old.values()) if (!kept.has(child)) child.remove();
  children.forEach((child, at) => {
    if (shown.children[at] !== child) shown.insertBefore(child, shown.children[at] ?? null);
  });
}

/** A new request's button lands where the last one's was, perhaps under a finger that is on its way down. */
function pauseApprovals(live: HTMLElement) {
  for (const button of live.querySelectorAll(".request [value=allow], .request [value=always]")) {
    button.toggleAttribute("disabled", true);
    setTimeout(() => button.toggleAttribute("disabled", false), READING_MS);
  }
}

function show(live: HTMLElement, html: string) {
  const focused = document.activeElement?.id;
  const thread = document.getElementById("thread");
  const follows = thread && thread.scrollHeight - thread.scrollTop - thread.clientHeight < NEAR_END_PX;
  const template = document.createElement("template");
  template.innerHTML = html;
  const requests = () => [...live.querySelectorAll(".request")].map((request) => request.id).join();
  const before = requests();
  patch(live, template.content);
  if (requests() !== before) pauseApprovals(live);
  if (focused && document.activeElement === document.body)
    document.getElementById(focused)?.focus({ preventScroll: true });
  if (follows) thread.scrollTop = thread.scrollHeight;
}

export async function keepLive() {
  const live = element("live", HTMLElement);
  const offline = element("offline", HTMLElement);
  remember(live);
  let wake = () => {};
  let stale = false;
  for (const name of ["changed", "visibilitychange"]) {
    document.addEventListener(name, () => {
      stale = true;
      wake();
    });
  }
  for (let last = ""; ; ) {
    await new Promise((resolve) => {
      wake = () => resolve(null);
      setTimeout(wake, stale ? 0 : live.querySelector("[data-busy=yes]") ? BUSY_MS : IDLE_MS);
    });
    stale = false;
    if (document.hidden) continue;
    try {
      const html = await (await call(live.dataset.source ?? "")).text();
      if (html !== last) show(live, html);
      last = html;
      offline.hidden = true;
    } catch (failure) {
      offline.textContent = failure instanceof Refusal ? failure.message : "Reconnecting…";
      offline.hidden = false;
    }
  }
}
