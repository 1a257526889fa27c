// A second click clears a single choice, or nobody could go back to answering in their own words alone.
import { onClick } from "./clicks.ts";

const chosen = new WeakMap<HTMLFormElement, HTMLInputElement>();

onClick(".request input[type=radio]", (radio) => {
  if (!(radio instanceof HTMLInputElement) || !radio.form) return;
  radio.checked = chosen.get(radio.form) !== radio;
  if (radio.checked) chosen.set(radio.form, radio);
  else chosen.delete(radio.form);
});
