import { element } from "../page/dom.ts";

export type Pane = "preview" | "editor" | "terminal";

const list = element("tabs", HTMLElement);
const tabs = [...list.querySelectorAll("button")];
const paneOf = (tab: Element) => tab.getAttribute("aria-controls") as Pane;
let shown: Pane = "preview";

export function shownPane(): Pane {
  return shown;
}

/** The other panes are only hidden, so they keep their state. */
export function selectPane(pane: Pane): void {
  shown = pane;
  for (const tab of tabs) {
    const isShown = paneOf(tab) === pane;
    tab.ariaSelected = String(isShown);
    tab.tabIndex = isShown ? 0 : -1;
    element(paneOf(tab), HTMLElement).hidden = !isShown;
  }
}

export function onTabChosen(listener: () => void): void {
  for (const [at, tab] of tabs.entries()) {
    tab.addEventListener("click", () => {
      selectPane(paneOf(tab));
      listener();
    });
    tab.addEventListener("keydown", (event) => {
      const next = { ArrowLeft: at - 1, ArrowRight: (at + 1) % tabs.length, Home: 0, End: -1 }[event.key];
      if (next === undefined) return;
      event.preventDefault();
      tabs.at(next)?.focus();
      tabs.at(next)?.click();
    });
  }
}
