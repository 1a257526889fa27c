import { say } from "../../page/language.ts";
import type { ProjectDocument } from "../document.ts";
import { notice } from "../elements.ts";
import { isAbsolute, resolvePath, unescapeAddress } from "../paths.ts";

/** A picture that a document repeats is held once. */
const encoded = new WeakMap<Blob, Promise<string>>();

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
  const data = encoded.get(file.data) ?? encode(file.data);
  encoded.set(file.data, data);
  return { data: await data };
}

function encode(picture: Blob): Promise<string> {
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onloadend = () => resolve(String(reader.result));
    reader.readAsDataURL(picture);
  });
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
