// Files that are pasted, dropped or picked. They wait in the browser, and go with the prompt.
import { element } from "../page/dom.ts";
import { say } from "../page/language.ts";
import { toast } from "../page/toast.ts";
import { changeDraft, currentDraft } from "./draft.ts";
import { form, hasKeyboard, prompt } from "./elements.ts";
import { lastSetup, type Setup } from "./setup.ts";
import { newKey, saveFile } from "./storage.ts";

const MAX_REFUSALS_SHOWN = 3;

const attachButton = element("attach", HTMLButtonElement);
const chooser = element("pick-files", HTMLInputElement);

/** The daemon checks again. Asking here spares an upload that would be refused. */
function overLimit({ name, size }: File, limits: Setup): string | null {
  if (size > limits.maxFileBytes) {
    return say(`“${name}” is over ${limits.maxFileSize}.`, `«\u00a0${name}\u00a0» dépasse ${limits.maxFileSize}.`);
  }
  if (currentDraft().files.length < limits.maxFiles) return null;
  return say(
    `“${name}” was left out: a prompt takes ${limits.maxFiles} files at most.`,
    `«\u00a0${name}\u00a0» n’est pas joint\u00a0: un message accepte ${limits.maxFiles} fichiers au plus.`,
  );
}

/** Files join the draft at once, so that Enter right after a paste takes them along. */
function attach(files: File[], folders: string[] = []): void {
  if (attachButton.hidden) {
    toast(say("This conversation takes no file.", "Cette conversation n’accepte aucun fichier."));
    return;
  }
  const limits = lastSetup();
  const refusals = folders.map((name) => say(`“${name}” is a folder.`, `«\u00a0${name}\u00a0» est un dossier.`));
  for (const file of files) {
    const refusal = limits && overLimit(file, limits);
    if (refusal) {
      refusals.push(refusal);
    } else {
      const id = newKey();
      saveFile(id, file);
      changeDraft({ files: [...currentDraft().files, { id, name: file.name }] });
    }
  }
  if (refusals.length > 0) toast(refusals.slice(0, MAX_REFUSALS_SHOWN).join(" "));
  if (hasKeyboard) prompt.focus();
}

/** A browser lists a folder among the files. */
function attachTransferred({ items, files }: DataTransfer): void {
  const folders = [...items].flatMap((item) => {
    const entry = item.webkitGetAsEntry();
    return entry?.isDirectory ? entry.name : [];
  });
  attach(
    [...files].filter((file) => !folders.includes(file.name)),
    folders,
  );
}

function holdsFiles(event: DragEvent): boolean {
  return event.dataTransfer?.types.includes("Files") ?? false;
}

export function acceptFiles(): void {
  attachButton.addEventListener("click", () => chooser.click());
  chooser.addEventListener("change", () => {
    attach([...(chooser.files ?? [])]);
    chooser.value = "";
  });
  prompt.addEventListener("paste", (event) => {
    const pasted = event.clipboardData;
    // A spreadsheet or a word processor adds a picture of the text that was copied.
    if (!pasted?.files.length || (pasted.types.includes("text/html") && pasted.getData("text/plain"))) return;
    event.preventDefault();
    attachTransferred(pasted);
  });
  // On the whole page, since a browser would otherwise leave it to show the file.
  document.addEventListener("dragover", (event) => {
    if (!holdsFiles(event)) return;
    event.preventDefault();
    form.classList.add("drop-target");
  });
  document.addEventListener("dragleave", () => form.classList.remove("drop-target"));
  document.addEventListener("drop", (event) => {
    form.classList.remove("drop-target");
    if (!event.dataTransfer || !holdsFiles(event) || event.defaultPrevented) return;
    event.preventDefault();
    attachTransferred(event.dataTransfer);
  });
}
