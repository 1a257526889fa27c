import { colour } from "../code/colour.ts";
import { say } from "../page/language.ts";
import { create, notice } from "./elements.ts";

const MAX_CHARACTERS = 200_000;

/** Coloured code. The line numbers stand apart from it, so that a copy is exactly the text. */
export async function listing(text: string, fileName: string): Promise<HTMLElement[]> {
  if (text === "") return [create("p", "empty", say("This file is empty.", "Ce fichier est vide."))];
  const shown = text.slice(0, MAX_CHARACTERS);
  const lines = shown.replace(/\n$/, "").split("\n");
  const numbers = create("pre", "line-numbers");
  numbers.dataset.numbers = lines.map((_, index) => index + 1).join("\n");
  numbers.ariaHidden = "true";
  const code = create("code", "", shown);
  const block = create("div", "listing", numbers, create("pre", "code", code));
  await colour(code, fileName);
  if (shown === text) return [block];
  const cut = say(
    `Only the first 200,000 characters of ${fileName} are shown.`,
    `Seuls les 200 000 premiers caractères de ${fileName} sont affichés.`,
  );
  return [notice(cut), block];
}
