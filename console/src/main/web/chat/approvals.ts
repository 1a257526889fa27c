// A new request's button lands where the last one's was, perhaps under a finger that is on its way down.
import { on } from "../page/events.ts";

const READING_MS = 700;

const openRequests = () => [...document.querySelectorAll(".request")].map((request) => request.id).join();
let shown = openRequests();
let timer = 0;

function setDisabled(disabled: boolean) {
  for (const button of document.querySelectorAll(".request [value=allow], .request [value=always]")) {
    button.toggleAttribute("disabled", disabled);
  }
}

on("live-updated", () => {
  if (shown === openRequests()) return;
  shown = openRequests();
  setDisabled(true);
  clearTimeout(timer);
  timer = setTimeout(() => setDisabled(false), READING_MS);
});
