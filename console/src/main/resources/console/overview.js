// @ts-check
import { keepLive } from "./live.js";
import { changed, element } from "./page.js";

keepLive();

const search = element("search", HTMLInputElement);
search.addEventListener("input", () => {
  const query = `?${new URLSearchParams({ search: search.value })}`;
  history.replaceState(null, "", query);
  element("live", HTMLElement).dataset.source = `/ui/overview${query}`;
  changed();
});
