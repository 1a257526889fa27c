// The tree is one stop for Tab, however many files it lists. The arrows move inside it.

function visibleRows(tree: HTMLElement): HTMLElement[] {
  return [...tree.querySelectorAll<HTMLElement>("[data-path]")].filter(
    (row) => !row.closest("li")?.closest("details:not([open])"),
  );
}

function setTabStop(tree: HTMLElement, row: HTMLElement | undefined): void {
  for (const other of tree.querySelectorAll<HTMLElement>('[tabindex="0"]')) if (other !== row) other.tabIndex = -1;
  if (row) row.tabIndex = 0;
}

export function keepOneTabStop(tree: HTMLElement): void {
  const rows = visibleRows(tree);
  setTabStop(tree, rows.find((row) => row.tabIndex === 0) ?? rows[0]);
}

export function moveByArrows(tree: HTMLElement): void {
  tree.addEventListener("focusin", ({ target }) => {
    if (target instanceof HTMLElement && target.dataset.path) setTabStop(tree, target);
  });
  tree.addEventListener("keydown", (event) => {
    const row = event.target;
    if (!(row instanceof HTMLElement) || event.altKey) return;
    const rows = visibleRows(tree);
    const at = rows.indexOf(row);
    const folder = row.parentElement instanceof HTMLDetailsElement ? row.parentElement : null;
    const above = row.closest("li")?.closest("details")?.querySelector("summary");
    const move = {
      ArrowDown: () => rows[at + 1]?.focus(),
      ArrowUp: () => rows[at - 1]?.focus(),
      Home: () => rows[0]?.focus(),
      End: () => rows.at(-1)?.focus(),
      ArrowRight: () => (folder?.open ? rows[at + 1]?.focus() : folder?.toggleAttribute("open", true)),
      ArrowLeft: () => (folder?.open ? folder.removeAttribute("open") : above?.focus()),
    }[event.key];
    if (!move) return;
    event.preventDefault();
    move();
  });
}
