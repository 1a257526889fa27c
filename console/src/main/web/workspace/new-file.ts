import { ABSENT, writeFile } from "../editor/disk.ts";
import { element } from "../page/dom.ts";
import { say } from "../page/language.ts";
import { report, toast } from "../page/toast.ts";

/** Asks for a path, beginning with the given folder, and creates an empty file there. */
export function offerNewFile(base: string, folder: () => string, onCreated: (path: string) => void): void {
  const opener = element("new-file", HTMLButtonElement);
  const form = element("new-file-form", HTMLFormElement);
  const field = element("new-file-path", HTMLInputElement);

  opener.addEventListener("click", () => {
    form.hidden = !form.hidden;
    field.value = folder();
    field.focus();
  });
  form.addEventListener("keydown", (event) => {
    if (event.key !== "Escape") return;
    event.stopPropagation();
    form.hidden = true;
    opener.focus();
  });
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const path = field.value.trim();
    try {
      if ((await writeFile(base, path, "", ABSENT)).isSaved) {
        form.hidden = true;
        onCreated(path);
      } else {
        toast(say(`“${path}” exists already.`, `« ${path} » existe déjà.`));
      }
    } catch (failure) {
      report(failure);
    }
  });
}
