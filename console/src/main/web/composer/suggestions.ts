// The list above the composer: files after "@", commands and skills after a leading "/".
import { call } from "../page/calls.ts";
import { element } from "../page/dom.ts";

const list = element("suggestions", HTMLUListElement);
let selected = 0;
let latest = 0;

function select(at: number) {
  selected = (at + list.children.length) % list.children.length;
  for (const [index, option] of [...list.children].entries()) option.ariaSelected = String(index === selected);
  list.children[selected]?.scrollIntoView({ block: "nearest" });
  element("prompt", HTMLElement).setAttribute("aria-activedescendant", list.children[selected]?.id ?? "");
}

export async function suggest(prompt: HTMLTextAreaElement, base: string) {
  const asked = ++latest;
  const end = prompt.selectionStart;
  const [, sign, typed = ""] = /(^\/|(?<!\S)@)(\S*)$/.exec(prompt.value.slice(0, end)) ?? [];
  list.hidden = true;
  if (!sign) return;
  const url = `${base}/${sign === "@" ? "files" : "commands"}?${new URLSearchParams({ search: typed })}`;
  const names: string[] = await call(url).then(
    (response) => response.json(),
    () => [],
  );
  if (asked !== latest || names.length === 0) return;
  list.replaceChildren(
    ...names.map((name, index) => {
      const option = document.createElement("li");
      option.id = `suggestion-${index}`;
      option.role = "option";
      option.textContent = sign + name;
      option.addEventListener("click", () => {
        prompt.setRangeText(/\s/.test(name) ? `"${name}" ` : `${name} `, end - typed.length, end, "end");
        prompt.focus();
        prompt.dispatchEvent(new Event("input"));
      });
      return option;
    }),
  );
  list.hidden = false;
  select(0);
}

/** Whether the key was meant for the list. */
export function steer(key: string) {
  if (list.hidden) return false;
  if (key === "ArrowDown" || key === "ArrowUp") select(selected + (key === "ArrowDown" ? 1 : -1));
  else if (key === "Enter" || key === "Tab") element(`suggestion-${selected}`, HTMLElement).click();
  else if (key === "Escape") list.hidden = true;
  else return false;
  return true;
}
