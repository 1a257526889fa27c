// While the pointer or a finger is on the table, its rows change in place but do not move, or Stop would hit another row.
import { holdOrder } from "../live/live.ts";
import { element } from "../page/dom.ts";
import { on } from "../page/events.ts";

/** A finger leaves the glass between a scroll and the tap that follows it. */
const AFTER_TOUCH_MS = 3000;
/** Nothing tells of a finger on its way down, so Stop ignores taps for this long after it has moved. */
const SETTLING_MS = 700;

const rows = element("rows", HTMLTableSectionElement);
const summary = element("summary", HTMLElement);
let held: HTMLElement[] = [];
let releaseTimer = 0;
const settlingTimers = new WeakMap<Element, number>();

function hold() {
  clearTimeout(releaseTimer);
  if (held.length > 0 || document.getElementById("none")) return;
  // Text that wraps anew would push the rows below it.
  held = [summary, ...rows.rows];
  const heights = held.map((box) => box.getBoundingClientRect().height);
  for (const [at, box] of held.entries()) box.style.height = `${heights[at]}px`;
  holdOrder(rows, true);
}

function release() {
  for (const box of held) box.style.height = "";
  held = [];
  holdOrder(rows, false);
}

/** Marks each Stop that the change brings to a new place. */
function markingMoves(change: () => void) {
  const stops = () => [...rows.querySelectorAll<HTMLElement>("form:not([hidden]) > .danger")];
  const top = (stop: HTMLElement) => Math.round(stop.getBoundingClientRect().top);
  const before = new Map(stops().map((stop) => [stop, top(stop)]));
  change();
  for (const stop of stops().filter((stop) => before.get(stop) !== top(stop))) {
    stop.toggleAttribute("data-settling", true);
    clearTimeout(settlingTimers.get(stop));
    settlingTimers.set(
      stop,
      setTimeout(() => stop.removeAttribute("data-settling"), SETTLING_MS),
    );
  }
}

function releaseAfterTouch() {
  clearTimeout(releaseTimer);
  releaseTimer = setTimeout(() => markingMoves(release), AFTER_TOUCH_MS);
}

/** Returns the wrapper for each change to the page. */
export function keepRowsSteady(): (change: () => void) => void {
  // A finger that scrolls sends no more pointer events, only touch events.
  for (const name of ["pointerenter", "pointermove", "touchmove"]) rows.addEventListener(name, hold, { passive: true });
  for (const name of ["touchend", "touchcancel"]) rows.addEventListener(name, releaseAfterTouch);
  rows.addEventListener("pointerleave", ({ pointerType }) => {
    if (pointerType !== "touch") release();
  });
  if (matchMedia("(hover: hover)").matches && rows.matches(":hover")) hold();

  // What the reader asks for is shown at once: that a forgotten row goes, and what a search finds.
  on("form-posted", (form) => {
    if (!form.matches(".forget")) return;
    release();
    form.closest("tr")?.remove();
  });
  const search = () => element("counts", HTMLElement).dataset.search;
  return (change) =>
    markingMoves(() => {
      const before = search();
      change();
      if (held.length > 0 && search() !== before) {
        release();
        hold();
      }
    });
}
