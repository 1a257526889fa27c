// The panel beside the chat: a tree, and panes that show the file chosen in it. Each pane's code loads on first use.
import type { Editor } from "../editor/editor.ts";
import { element } from "../page/dom.ts";
import { on } from "../page/events.ts";
import { report } from "../page/toast.ts";
import { coalesce } from "./coalesce.ts";
import { offerNewFile } from "./new-file.ts";
import { makeResizable } from "./splitter.ts";
import { onTabChosen, selectPane, shownPane } from "./tabs.ts";
import { Tree } from "./tree.ts";

const panel = element("workspace", HTMLElement);
const explorer = element("explorer", HTMLElement);
const opener = element("show-files", HTMLButtonElement);
const treeToggle = element("toggle-tree", HTMLButtonElement);
const base = panel.dataset.base ?? "";
const tree = new Tree(base, chooseFile);

/** The line and the focus are given once, when the editor next shows the file. */
let file: { path: string; line?: number; focus?: boolean } | undefined;
let editor: Editor | undefined;

const updatePreview = coalesce(async () => {
  if (!file) return;
  const { showPreview } = await import("../preview/preview.ts");
  await showPreview(element("preview", HTMLElement), base, file.path);
});

const updateEditor = coalesce(async () => {
  if (!file) return;
  editor ??= new (await import("../editor/editor.ts")).Editor(base, chooseFile, markUnsaved);
  const { path, line, focus } = file;
  file = { path };
  await editor.show(path, line);
  if (focus) editor.focus();
});

function markUnsaved(paths: string[]): void {
  tree.markUnsaved(paths);
  element("editor-tab", HTMLElement).classList.toggle("unsaved", paths.length > 0);
}

/** What is hidden is brought up to date when it is shown. */
function refresh(): void {
  if (panel.hidden) return;
  tree.refresh();
  updateFilePane();
}

function updateFilePane(): void {
  if (shownPane() === "preview") updatePreview().catch(report);
  if (shownPane() === "editor") updateEditor().catch(report);
}

/** Runs each time that a pane comes into view. */
function showPane(): void {
  refresh();
  if (shownPane() !== "terminal") return;
  import("../terminal/terminal.ts")
    .then(({ showTerminal }) => showTerminal(element("terminal", HTMLElement), base))
    .catch(report);
}

function chooseFile(path: string, wish: { line?: number; focus?: boolean } = {}): void {
  file = { path, ...wish };
  tree.select(path);
  if (shownPane() === "terminal") selectPane("preview");
  updateFilePane();
}

function setOpen(open: boolean): void {
  panel.hidden = !open;
  opener.ariaExpanded = String(open);
  (open ? element(`${shownPane()}-tab`, HTMLElement) : opener).focus();
}

/** As the tree names it, so that a file has one buffer. */
function normalise(path: string): string {
  const names: string[] = [];
  for (const name of path.split("/")) {
    if (name === ".." && names.length > 0 && names.at(-1) !== "..") names.pop();
    else if (name !== "" && name !== ".") names.push(name);
  }
  return (path.startsWith("/") ? "/" : "") + names.join("/");
}

on("open-file", async ({ path, line }) => {
  const named = normalise(path);
  if (line) selectPane("editor");
  else if (shownPane() === "terminal") selectPane("preview");
  if (panel.hidden) setOpen(true);
  const isFolder = await tree.reveal(named);
  if (!isFolder) chooseFile(named, { line });
});
on("files-changed", refresh);
addEventListener("focus", refresh);
element("refresh-files", HTMLButtonElement).addEventListener("click", refresh);
onTabChosen(showPane);

offerNewFile(
  base,
  () => tree.selectedFolder(),
  (path) => {
    selectPane("editor");
    chooseFile(normalise(path), { focus: true });
    tree.reveal(normalise(path));
  },
);

opener.addEventListener("click", () => {
  setOpen(Boolean(panel.hidden));
  if (!panel.hidden) showPane();
});
element("hide-files", HTMLButtonElement).addEventListener("click", () => setOpen(false));
panel.addEventListener("keydown", ({ key, target }) => {
  // The editor and the shell have their own use for Escape.
  if (key === "Escape" && target instanceof Element && !target.closest(".cm-editor, .cm-panel, #terminal")) {
    setOpen(false);
  }
});
treeToggle.addEventListener("click", () => {
  explorer.hidden = !explorer.hidden;
  treeToggle.ariaExpanded = String(!explorer.hidden);
});

makeResizable(panel, element("workspace-splitter", HTMLElement), "left");
makeResizable(explorer, element("tree-splitter", HTMLElement), "right");
