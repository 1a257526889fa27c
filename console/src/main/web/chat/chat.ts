// First, since it must see the page as the server rendered it.
import "../live/fragments.ts";
import "../composer/composer.ts";
import "../thread/thread.ts";
import "../workspace/workspace.ts";
import "../page/forms.ts";
import "./approvals.ts";
import "./focus.ts";
import { keepLive } from "../live/live.ts";
import { element } from "../page/dom.ts";
import { emit, on } from "../page/events.ts";
import { keepingPlace } from "./scrolling.ts";

const live = element("live", HTMLElement);
const heading = element("heading", HTMLElement);
let lastWork = heading.dataset.lastWork;

on("live-updated", () => {
  document.title = `${heading.dataset.name} · ocbridge`;
  if (lastWork !== heading.dataset.lastWork) emit("files-changed", null);
  lastWork = heading.dataset.lastWork;
});

// Earlier messages come by the stream, since loading the page again would lose the reader's place.
live.addEventListener("click", (event) => {
  const link = event.target instanceof Element && event.target.closest("#earlier a");
  if (!(link instanceof HTMLAnchorElement) || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  history.replaceState(null, "", link.search);
  live.dataset.source = new URL(live.dataset.source ?? "", location.href).pathname + link.search;
  emit("changed", null);
});

keepLive({ around: keepingPlace });
