import { call, explain } from "../page/calls.ts";
import { element } from "../page/dom.ts";
import { coalesce } from "./coalesce.ts";
import { keepOneTabStop, moveByArrows } from "./tree-keys.ts";

/** The project's folders and files. A row that is still true is never replaced, so folders, focus and scroll stay. */
export class Tree {
  private readonly root = element("tree", HTMLElement);
  private readonly problem = element("tree-problem", HTMLElement);
  private selected = "";
  private unsaved: string[] = [];
  private revealing: string | undefined;

  constructor(
    private readonly base: string,
    onFileChosen: (path: string) => void,
  ) {
    moveByArrows(this.root);
    this.root.addEventListener("click", ({ target }) => {
      if (target instanceof HTMLButtonElement && target.dataset.path) onFileChosen(target.dataset.path);
    });
    // "toggle" does not bubble.
    this.root.addEventListener("toggle", () => this.refresh(), { capture: true });
  }

  /** Lists every open folder again. */
  readonly refresh = coalesce(async () => {
    try {
      await this.list(this.root, "");
      this.problem.hidden = true;
    } catch (failure) {
      this.problem.textContent = explain(failure);
      this.problem.hidden = false;
    }
    this.mark();
    keepOneTabStop(this.root);
  });

  /** Opens the folders down to the path, and says whether it is a folder itself. */
  async reveal(path: string): Promise<boolean> {
    this.revealing = path;
    await this.refresh();
    if (this.revealing === path) this.revealing = undefined;
    const row = this.root.querySelector(`[data-path="${CSS.escape(path)}"]`);
    row?.scrollIntoView({ block: "nearest" });
    return path === "" || row?.localName === "summary";
  }

  /** The selected file's folder with its last slash, or nothing at the top. */
  selectedFolder(): string {
    return this.selected.slice(0, this.selected.lastIndexOf("/") + 1);
  }

  select(path: string): void {
    this.selected = path;
    this.mark();
  }

  markUnsaved(paths: string[]): void {
    this.unsaved = paths;
    this.mark();
  }

  private mark(): void {
    for (const row of this.root.querySelectorAll("button")) {
      row.ariaCurrent = row.dataset.path === this.selected ? "true" : null;
      row.classList.toggle("unsaved", this.unsaved.includes(row.dataset.path ?? ""));
    }
  }

  private async list(list: Element, path: string): Promise<void> {
    const fresh = document.createElement("ul");
    fresh.innerHTML = await (await call(`${this.base}/folder?${new URLSearchParams({ path })}`)).text();
    updateRows(list, [...fresh.children]);
    const folders = [...list.querySelectorAll<HTMLDetailsElement>(":scope > li > details")];
    await Promise.all(
      folders.map(async (folder) => {
        const inner = folder.querySelector("summary")?.dataset.path ?? "";
        if (`${this.revealing ?? ""}/`.startsWith(`${inner}/`)) folder.open = true;
        if (folder.open && folder.lastElementChild) await this.list(folder.lastElementChild, inner);
      }),
    );
  }
}

function updateRows(list: Element, fresh: Element[]): void {
  const keyOf = (row: Element) => row.getAttribute("data-key");
  const wanted = new Set(fresh.map(keyOf));
  const old = new Map([...list.children].map((row) => [keyOf(row), row]));
  for (const [key, row] of old) if (!wanted.has(key)) row.remove();
  let next = list.firstElementChild;
  for (const row of fresh.map((row) => old.get(keyOf(row)) ?? row)) {
    if (row === next) next = row.nextElementSibling;
    else list.insertBefore(row, next);
  }
}
