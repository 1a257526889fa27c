import { TerminalPane } from "./pane.ts";

let pane: TerminalPane | undefined;

/** Called each time that the tab is shown. The first call opens the shell. */
export async function showTerminal(target: HTMLElement, base: string): Promise<void> {
  if (pane) return pane.focus();
  pane = new TerminalPane(target, base);
  pane.focus();
  await pane.open();
}
