import DOMPurify from "dompurify";
import type { ProjectDocument } from "../document.ts";
import { embedPictures } from "./pictures.ts";

export const CONTROLS = ["form", "button", "select", "textarea", "dialog"];
const MEDIA = ["audio", "video", "source", "track", "map", "area"];
const FETCHING_ATTRIBUTES = ["srcset", "background", "poster", "loading"];

/** A document's HTML without scripts or controls, and with the project's pictures. */
export async function sanitize(
  html: string,
  source: ProjectDocument,
  { keepsStyles } = { keepsStyles: false },
): Promise<DocumentFragment> {
  const fragment =
    DOMPurify.sanitize(html, {
      USE_PROFILES: { html: true },
      FORBID_TAGS: ["style", ...CONTROLS, ...MEDIA],
      FORBID_ATTR: ["popover", ...FETCHING_ATTRIBUTES, ...(keepsStyles ? [] : ["style"])],
      RETURN_DOM_FRAGMENT: true,
    }) ?? new DocumentFragment();
  for (const input of fragment.querySelectorAll("input")) {
    // A task list's boxes stay.
    if (input.type === "checkbox") input.disabled = true;
    else input.remove();
  }
  await embedPictures(fragment, source);
  return fragment;
}
