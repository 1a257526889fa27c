import { withText } from "./elements.ts";

/** A list of options that is steered from a text field, which keeps the focus. */
export class Listbox {
  readonly #list: HTMLElement;
  readonly #field: HTMLElement;
  #selected = 0;

  constructor(list: HTMLElement, field: HTMLElement) {
    this.#list = list;
    this.#field = field;
    list.addEventListener("mousedown", (event) => event.preventDefault());
  }

  show(labels: string[], pick: (label: string) => void, current?: string): void {
    const options = labels.map((label, index) => {
      const option = withText("li", "", label);
      option.id = `${this.#list.id}-${index}`;
      option.role = "option";
      if (label === current) option.ariaCurrent = "true";
      option.addEventListener("click", () => pick(label));
      return option;
    });
    this.#list.replaceChildren(...options);
    this.#list.hidden = labels.length === 0;
    this.#select(Math.max(0, labels.indexOf(current ?? "")));
  }

  hide(): void {
    this.show([], () => {});
  }

  /** Moves with the arrows, and picks with Enter. Returns whether the key was one of those. */
  handle(key: string): boolean {
    const count = this.#list.children.length;
    if (count === 0) return false;
    if (key === "ArrowDown") this.#select((this.#selected + 1) % count);
    else if (key === "ArrowUp") this.#select((this.#selected + count - 1) % count);
    else if (key === "Enter") this.#list.querySelector<HTMLElement>("[aria-selected=true]")?.click();
    else return false;
    return true;
  }

  #select(at: number): void {
    this.#selected = at;
    const options = [...this.#list.children];
    for (const [index, option] of options.entries()) option.ariaSelected = String(index === at);
    const option = options[at];
    option?.scrollIntoView({ block: "nearest" });
    if (option) this.#field.setAttribute("aria-activedescendant", option.id);
    else this.#field.removeAttribute("aria-activedescendant");
  }
}
