import { element } from "../page/dom.ts";

export const form = element("composer", HTMLFormElement);
export const prompt = element("prompt", HTMLTextAreaElement);
export const base = form.dataset.base ?? "";
export const hasKeyboard = !matchMedia("(pointer: coarse)").matches;

export function withText<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className: string,
  text: string,
): HTMLElementTagNameMap[Tag] {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}

export function button(className: string, text: string, pressed: () => void): HTMLButtonElement {
  const made = withText("button", className, text);
  made.type = "button";
  made.addEventListener("click", pressed);
  return made;
}
