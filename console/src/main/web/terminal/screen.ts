import { FitAddon } from "@xterm/addon-fit";
import { type ITheme, Terminal } from "@xterm/xterm";

const SCROLLBACK_LINES = 5000;

/** An xterm that fills its holder and follows the page's theme. */
export function openScreen(holder: HTMLElement): Terminal {
  const screen = new Terminal({
    fontFamily: getComputedStyle(holder).fontFamily,
    fontSize: 13,
    scrollback: SCROLLBACK_LINES,
    // Programs choose their colours for a dark background.
    minimumContrastRatio: 4.5,
    theme: theme(),
  });
  const fitter = new FitAddon();
  screen.loadAddon(fitter);
  screen.open(holder);
  // A hidden tab has no size, and its shell must keep the last one.
  const fit = () => holder.clientWidth > 0 && holder.clientHeight > 0 && fitter.fit();
  fit();
  new ResizeObserver(fit).observe(holder);
  new MutationObserver(() => {
    screen.options.theme = theme();
  }).observe(document.documentElement, { attributeFilter: ["data-theme"] });
  screen.attachCustomKeyEventHandler((event) => !isForBrowser(event, screen));
  return screen;
}

/** Shift+Tab is the keyboard's way out. Ctrl+C copies while something is selected, and then interrupts again. */
function isForBrowser(event: KeyboardEvent, screen: Terminal): boolean {
  if (event.shiftKey && event.key === "Tab") return true;
  if (event.type !== "keydown" || !event.ctrlKey || event.key !== "c" || !screen.hasSelection()) return false;
  setTimeout(() => screen.clearSelection());
  return true;
}

function theme(): ITheme {
  const style = getComputedStyle(document.documentElement);
  const colour = (name: string) => style.getPropertyValue(name).trim();
  return {
    background: colour("--surface"),
    foreground: colour("--text"),
    cursor: colour("--text"),
    cursorAccent: colour("--surface"),
    selectionBackground: `${colour("--accent")}55`,
  };
}
