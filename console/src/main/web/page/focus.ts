// A button such as Stop goes away once it has worked. The focus then stays in its group, not at the page's start.
import { on } from "./events.ts";

let last: { control: Element; groupId: string } | undefined;

document.addEventListener("focusin", ({ target }) => {
  const group = target instanceof Element ? target.closest("[data-keeps-focus]") : null;
  last = group && target instanceof Element ? { control: target, groupId: group.id } : undefined;
});

document.addEventListener("pointerdown", ({ target }) => {
  if (!(target instanceof Node && last?.control.contains(target))) last = undefined;
});

on("live-updated", () => {
  if (!last) return;
  const { control, groupId } = last;
  const isGone = !control.isConnected || control.closest("[hidden]") !== null;
  const isUnclaimed = document.activeElement === document.body || (isGone && document.activeElement === control);
  if (isUnclaimed) document.getElementById(isGone ? groupId : control.id)?.focus({ preventScroll: true });
});
