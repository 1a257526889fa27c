// The thread follows its end until the reader scrolls up or selects, and then holds still whatever is added.
import { element } from "../page/dom.ts";
import { on } from "../page/events.ts";

/** Zoomed pages scroll by fractions of a pixel. */
const AT_END_PX = 2;
/** A reader who scrolls down after a growing end cannot hit it exactly. */
const NEAR_END_PX = 40;
/** A wheel or a finger moves the thread a moment before a script can see that. */
const GESTURE_MS = 250;
const ANCHORS = 5;

const thread = element("thread", HTMLElement);
let following = true;
let lastTop = 0;
let lastHeight = thread.clientHeight;
let gestureEnd = 0;

function distanceToEnd() {
  return thread.scrollHeight - thread.scrollTop - thread.clientHeight;
}

function scrollTo(top: number) {
  thread.scrollTop = top;
  lastTop = thread.scrollTop;
}

function noticeScrolling() {
  if (thread.scrollTop < lastTop) following &&= distanceToEnd() <= AT_END_PX;
  else if (thread.scrollTop > lastTop) following ||= distanceToEnd() <= NEAR_END_PX;
  lastTop = thread.scrollTop;
}

function hasSelection() {
  const selection = getSelection();
  return selection !== null && !selection.isCollapsed && thread.contains(selection.anchorNode);
}

function follow() {
  if (following && performance.now() >= gestureEnd) scrollTo(thread.scrollHeight);
}

function startGesture() {
  gestureEnd = performance.now() + GESTURE_MS;
  setTimeout(() => {
    noticeScrolling();
    if (!hasSelection()) follow();
  }, GESTURE_MS + 1);
}

/** The first entries in view, each with where it is. The change may remove some of them. */
function anchors(): [Element, number][] {
  const top = thread.getBoundingClientRect().top;
  const entries = [...thread.querySelectorAll(":scope > :not(#earlier)")];
  const first = entries.findLastIndex((entry) => entry.getBoundingClientRect().bottom <= top) + 1;
  return entries.slice(first, first + ANCHORS).map((entry) => [entry, entry.getBoundingClientRect().top - top]);
}

export function keepingPlace(change: () => void): void {
  noticeScrolling();
  if (following && !hasSelection()) {
    change();
    lastTop = thread.scrollTop;
    follow();
    return;
  }
  const before = anchors();
  change();
  const [anchor, offset = 0] = before.find(([entry]) => entry.isConnected) ?? [];
  const moved = anchor ? anchor.getBoundingClientRect().top - thread.getBoundingClientRect().top - offset : 0;
  if (Math.abs(moved) >= 1) thread.scrollTop += moved;
  lastTop = thread.scrollTop;
  following = distanceToEnd() <= AT_END_PX;
}

thread.addEventListener("scroll", noticeScrolling, { passive: true });
thread.addEventListener("wheel", (event) => event.deltaY < 0 && startGesture(), { passive: true });
thread.addEventListener("touchmove", startGesture, { passive: true });
// What the reader unfolds must not be scrolled away.
thread.addEventListener("click", (event) => {
  if (!(event.target instanceof Element) || !event.target.closest("summary")) return;
  requestAnimationFrame(() => {
    following = distanceToEnd() <= AT_END_PX;
  });
});

// The composer or a phone's keyboard takes its room from the thread's bottom, where a request has its buttons.
new ResizeObserver(() => {
  const lost = lastHeight - thread.clientHeight;
  lastHeight = thread.clientHeight;
  if (following) scrollTo(thread.scrollHeight);
  else if (lost > 0 && thread.querySelector(".request")) scrollTo(thread.scrollTop + lost);
}).observe(thread);

on("prompt-sent", () => {
  following = true;
  follow();
});
follow();
