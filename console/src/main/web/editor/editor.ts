import { redo, undo } from "@codemirror/commands";
import { openSearchPanel } from "@codemirror/search";
import { EditorView } from "@codemirror/view";
import { explain, Refusal } from "../page/calls.ts";
import { element } from "../page/dom.ts";
import { say } from "../page/language.ts";
import { Buffer } from "./buffer.ts";
import { ABSENT, readFile } from "./disk.ts";
import { showOtherUnsaved, showStatus } from "./status.ts";
import { followTheme } from "./view.ts";

/** That many saved files keep their undo history. Unsaved ones are all kept. */
const MAX_SAVED_BUFFERS = 10;

/** The Editor pane: the open buffers, of which one is shown. */
export class Editor {
  private readonly host = element("editor-text", HTMLElement);
  /** The one shown last comes last. */
  private readonly buffers = new Map<string, Buffer>();
  private shown: Buffer | undefined;
  /** Why the chosen file is not shown. */
  private refusal = "";
  private lastMarks = "";

  constructor(
    private readonly base: string,
    private readonly chooseFile: (path: string) => void,
    private readonly onUnsaved: (paths: string[]) => void,
  ) {
    this.host.replaceChildren();
    this.onClick("editor-search", ({ view }) => openSearchPanel(view));
    this.onClick("editor-undo", ({ view }) => undo(view));
    this.onClick("editor-redo", ({ view }) => redo(view));
    this.onClick("editor-save", (buffer) => buffer.save());
    this.onClick("editor-overwrite", (buffer) => buffer.save(buffer.conflict).then(() => this.focus()));
    this.onClick("editor-discard", (buffer) => {
      buffer.discardChanges();
      this.focus();
    });
    document.addEventListener("keydown", (event) => {
      const isSave = (event.ctrlKey || event.metaKey) && !event.altKey && event.key.toLowerCase() === "s";
      if (!isSave || this.host.closest("[hidden]")) return;
      event.preventDefault();
      this.shown?.save();
    });
    addEventListener("beforeunload", (event) => {
      if (this.unsavedPaths().length > 0) event.preventDefault();
    });
    new MutationObserver(() => {
      for (const { view } of this.buffers.values()) followTheme(view);
    }).observe(document.documentElement, { attributeFilter: ["data-theme"] });
  }

  /** Shows the file as it is now, unless it has unsaved changes. */
  async show(path: string, line?: number): Promise<void> {
    const known = this.buffers.get(path);
    try {
      this.display(known ?? (await this.open(path)));
    } catch (failure) {
      this.display(undefined, explain(failure));
    }
    await known?.refresh();
    if (line && this.shown) goToLine(this.shown.view, line);
  }

  focus(): void {
    this.shown?.view.focus();
  }

  private async open(path: string): Promise<Buffer> {
    const file = await readFile(this.base, path);
    if (file.version === ABSENT) {
      throw new Refusal(say(`The project has no file “${path}”.`, `Le projet n’a pas de fichier « ${path} ».`));
    }
    const buffer = new Buffer(this.base, path, file, () => this.update());
    this.host.appendChild(document.createElement("div")).append(buffer.view.dom);
    return buffer;
  }

  private display(buffer: Buffer | undefined, problem = ""): void {
    this.shown = buffer;
    this.refusal = problem;
    if (buffer) {
      this.buffers.delete(buffer.path);
      this.buffers.set(buffer.path, buffer);
    }
    const saved = [...this.buffers.values()].filter(({ isUnsaved }) => !isUnsaved);
    for (const { path, view } of saved.slice(0, -MAX_SAVED_BUFFERS)) {
      view.dom.parentElement?.remove();
      view.destroy();
      this.buffers.delete(path);
    }
    for (const frame of this.host.children) frame.toggleAttribute("hidden", frame !== buffer?.view.dom.parentElement);
    this.update();
  }

  private update(): void {
    showStatus(this.shown, this.shown?.problem ?? this.refusal);
    const unsaved = this.unsavedPaths();
    // This runs at each keystroke, and the marks seldom change.
    const marks = JSON.stringify([this.shown?.path, unsaved]);
    if (marks === this.lastMarks) return;
    this.lastMarks = marks;
    this.onUnsaved(unsaved);
    showOtherUnsaved(
      unsaved.filter((path) => path !== this.shown?.path),
      this.chooseFile,
    );
  }

  private unsavedPaths(): string[] {
    return [...this.buffers.values()].filter(({ isUnsaved }) => isUnsaved).map(({ path }) => path);
  }

  private onClick(id: string, action: (buffer: Buffer) => unknown): void {
    element(id, HTMLButtonElement).addEventListener("click", () => this.shown && action(this.shown));
  }
}

function goToLine(view: EditorView, line: number): void {
  const { from } = view.state.doc.line(Math.max(1, Math.min(line, view.state.doc.lines)));
  view.dispatch({ selection: { anchor: from }, effects: EditorView.scrollIntoView(from, { y: "center" }) });
}
