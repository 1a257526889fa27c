import { keepLive } from "../live/live.ts";
import "../page/forms.ts";
import { element } from "../page/dom.ts";
import { emit } from "../page/events.ts";

keepLive();

const search = element("search", HTMLInputElement);
search.addEventListener("input", () => {
  const query = `?${new URLSearchParams({ search: search.value })}`;
  history.replaceState(null, "", query);
  element("live", HTMLElement).dataset.source = `/ui/overview/events${query}`;
  emit("changed", null);
});
