// What stands above the text: the file's name and state, a failure, a conflict, and the other unsaved files.
import { element } from "../page/dom.ts";
import { say } from "../page/language.ts";
import type { Buffer } from "./buffer.ts";
import { ABSENT } from "./disk.ts";

/** Leaves the same text alone, or a screen reader would say it at each keystroke. */
function setText(id: string, text: string): HTMLElement {
  const shown = element(id, HTMLElement);
  if (shown.textContent !== text) shown.textContent = text;
  return shown;
}

export function showStatus(buffer: Buffer | undefined, problem: string): void {
  setText("editor-problem", problem).hidden = problem === "";
  element("editor-bar", HTMLElement).hidden = !buffer;
  element("editor-conflict", HTMLElement).hidden = !buffer?.conflict;
  if (!buffer) return;
  const { path, isUnsaved, conflict } = buffer;
  setText("editor-path", path.slice(path.lastIndexOf("/") + 1)).title = path;
  const isSaved = !isUnsaved && !conflict;
  const state = isSaved ? say("Saved", "Enregistré") : say("Unsaved", "Non enregistré");
  setText("editor-state", state).classList.toggle("unsaved", !isSaved);
  element("editor-discard", HTMLElement).hidden = !isUnsaved && conflict?.version === ABSENT;
  setText("editor-conflict-text", conflict?.version === ABSENT ? deleted(path) : changed(path));
}

function deleted(path: string): string {
  return say(`“${path}” was deleted or moved meanwhile.`, `« ${path} » a été supprimé ou déplacé entre-temps.`);
}

function changed(path: string): string {
  return say(
    `“${path}” changed on the disk, so your version is not saved. The disk’s lines are red, and yours are green.`,
    `« ${path} » a changé sur le disque : votre version n’est pas enregistrée. Les lignes du disque sont en rouge, les vôtres en vert.`,
  );
}

export function showOtherUnsaved(paths: string[], choose: (path: string) => void): void {
  const list = element("unsaved-files", HTMLElement);
  list.hidden = paths.length === 0;
  list.replaceChildren(
    ...paths.map((path) =>
      Object.assign(document.createElement("button"), {
        className: "quiet unsaved",
        textContent: path,
        ariaLabel: say(`Back to ${path}`, `Revenir à ${path}`),
        onclick: () => choose(path),
      }),
    ),
  );
}
