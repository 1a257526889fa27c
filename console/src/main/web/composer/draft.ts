// What is being written. It outlives the tab, and every tab of the conversation shows the same one.
import { element } from "../page/dom.ts";
import { say } from "../page/language.ts";
import { base, button, form, prompt, withText } from "./elements.ts";
import { load, newKey, remove, removeFile, save } from "./storage.ts";

export interface DraftFile {
  id: string;
  name: string;
}

export interface Draft {
  /** New with each change. The daemon runs a key once, however often and from whichever tab it is sent. */
  key: string;
  text: string;
  files: DraftFile[];
}

const STORED = `draft ${base}`;
const fileList = element("draft-files", HTMLUListElement);
let draft = blank();

function blank(): Draft {
  return { key: newKey(), text: "", files: [] };
}

export function currentDraft(): Draft {
  return draft;
}

export function isBlank({ text, files }: Draft): boolean {
  return !text.trim() && files.length === 0;
}

export function changeDraft(change: Partial<Draft>): void {
  show({ ...draft, key: newKey(), ...change });
  if (draft.text || draft.files.length > 0) save(STORED, draft);
  else remove(STORED);
}

export function clearDraft(): void {
  changeDraft(blank());
}

/** Puts an earlier draft before whatever has been typed since. */
export function restoreDraft({ key, text, files }: Draft): void {
  if (isBlank(draft)) changeDraft({ key, text, files });
  else changeDraft({ text: `${text}\n${draft.text}`, files: [...files, ...draft.files] });
}

function show(next: Draft): void {
  if (next.files !== draft.files) fileList.replaceChildren(...next.files.map(fileItem));
  draft = next;
  fileList.hidden = draft.files.length === 0;
  if (prompt.value !== draft.text) prompt.value = draft.text;
  fit();
}

function fileItem(file: DraftFile): HTMLLIElement {
  const detach = button("quiet", "✕", () => {
    changeDraft({ files: draft.files.filter((other) => other !== file) });
    removeFile(file.id);
    prompt.focus();
  });
  detach.ariaLabel = say(`Remove ${file.name}`, `Retirer ${file.name}`);
  const item = document.createElement("li");
  item.append(withText("span", "", file.name), detach);
  return item;
}

/** The form keeps its height while the text is measured, or the thread above would be scrolled by it. */
function fit(): void {
  form.style.minHeight = `${form.offsetHeight}px`;
  prompt.style.height = "auto";
  prompt.style.height = `${prompt.scrollHeight}px`;
  form.style.minHeight = "";
}

function showStored(): void {
  show(load<Draft>(STORED) ?? blank());
}

export function keepDraft(): void {
  // Someone quick may have typed before this script came.
  const typed = prompt.value;
  showStored();
  if (typed && typed !== draft.text) changeDraft({ text: draft.text + typed });
  prompt.addEventListener("input", () => changeDraft({ text: prompt.value }));
  addEventListener("storage", (event) => event.key === STORED && showStored());
  addEventListener("pageshow", (event) => event.persisted && showStored());
  addEventListener("resize", fit);
}
