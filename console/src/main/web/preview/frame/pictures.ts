import { say } from "../../page/language.ts";
import type { ProjectDocument } from "../document.ts";
import { notice } from "../elements.ts";
import { isAbsolute, resolvePath, unescapeAddress } from "../paths.ts";

/** The picture as a data address, the only kind that the frame may show, or why it is left out. */
export async function loadPicture(
  address: string,
  source: ProjectDocument,
): Promise<{ data: string } | { reason: string }> {
  if (/^data:image\//i.test(address)) return { data: address };
  const path = isAbsolute(address) ? null : resolvePath(source.path, unescapeAddress(address.replace(/[?#].*/, "")));
  if (path === null) {
    return {
      reason: say(
        `${address} is outside the project, and is not loaded.`,
        `${address} est hors du projet et n’est pas chargé.`,
      ),
    };
  }
  const file = await source.read(path);
  if (file.kind === "unreadable") return { reason: file.reason };
  if (file.kind === "text") return { reason: say(`${path} is not an image.`, `${path} n’est pas une image.`) };
  const reader = new FileReader();
  await new Promise((resolve) => {
    reader.onloadend = resolve;
    reader.readAsDataURL(file.data);
  });
  return { data: String(reader.result) };
}

/** The root must not be part of the frame's document yet, or its pictures would be asked for as they stand. */
export async function embedPictures(root: ParentNode, source: ProjectDocument): Promise<void> {
  await Promise.all(
    [...root.querySelectorAll("img")].map(async (image) => {
      const picture = await loadPicture(image.getAttribute("src")?.trim() ?? "", source);
      if ("data" in picture) {
        image.src = picture.data;
      } else {
        const absent = notice(image.alt ? `${image.alt} · ${picture.reason}` : picture.reason);
        absent.classList.add("picture");
        image.replaceWith(absent);
      }
    }),
  );
}
