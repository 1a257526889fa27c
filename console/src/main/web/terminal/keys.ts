import type { Terminal } from "@xterm/xterm";
import { say } from "../page/language.ts";

const ESCAPE = "\x1b";

/** The keys that a phone's keyboard lacks. Ctrl holds for the next key. */
export class KeyBar {
  readonly element = document.createElement("div");
  readonly #control: HTMLButtonElement;

  constructor(screen: Terminal) {
    this.element.className = "terminal-keys";
    // The focus stays in the terminal, or the phone would put its keyboard away.
    this.element.addEventListener("mousedown", (event) => event.preventDefault());
    this.element.addEventListener("click", () => screen.focus());
    this.#add(say("Esc", "Échap"), () => screen.input(ESCAPE));
    this.#add("Tab", () => screen.input("\t"));
    this.#control = this.#add("Ctrl", () => this.#holdControl(!this.#isControlHeld()));
    this.#holdControl(false);
    for (const [label, name, letter] of [
      ["←", say("Left", "Gauche"), "D"],
      ["↓", say("Down", "Bas"), "B"],
      ["↑", say("Up", "Haut"), "A"],
      ["→", say("Right", "Droite"), "C"],
    ] as const) {
      const arrow = this.#add(label, () => screen.input(this.#arrow(letter, screen)));
      arrow.setAttribute("aria-label", name);
    }
  }

  /** What was typed, as it is with Ctrl if that is held. */
  modify(typed: string): string {
    if (!this.#isControlHeld() || typed.length !== 1) return typed;
    this.#holdControl(false);
    return /[ @-_a-z]/.test(typed) ? String.fromCharCode(typed.charCodeAt(0) & 0x1f) : typed;
  }

  #arrow(letter: string, screen: Terminal): string {
    const plain = screen.modes.applicationCursorKeysMode ? "O" : "[";
    const prefix = this.#isControlHeld() ? "[1;5" : plain;
    this.#holdControl(false);
    return ESCAPE + prefix + letter;
  }

  #isControlHeld(): boolean {
    return this.#control.getAttribute("aria-pressed") === "true";
  }

  #holdControl(held: boolean): void {
    this.#control.setAttribute("aria-pressed", String(held));
  }

  #add(label: string, press: () => void): HTMLButtonElement {
    const key = Object.assign(document.createElement("button"), { type: "button", textContent: label });
    key.addEventListener("click", press);
    this.element.append(key);
    return key;
  }
}
