import { keepLive } from "../live/live.ts";
import "../page/forms.ts";
import { element } from "../page/dom.ts";
import { emit, on } from "../page/events.ts";
import { showAges } from "./ages.ts";
import { keepRowsSteady } from "./steady-rows.ts";

// A tab in the background shows only its title, which must still count what waits.
keepLive({ whileHidden: true, around: keepRowsSteady() });
showAges();

on("live-updated", () => {
  document.title = element("counts", HTMLElement).dataset.title ?? "";
});

const search = element("search", HTMLInputElement);
search.addEventListener("input", () => {
  const query = `?${new URLSearchParams({ search: search.value })}`;
  history.replaceState(null, "", query);
  element("live", HTMLElement).dataset.source = `/ui/overview/events${query}`;
  emit("changed", null);
});
