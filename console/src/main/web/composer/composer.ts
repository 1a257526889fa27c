import { element } from "../page/dom.ts";
import { acceptFiles } from "./attachments.ts";
import { changeDraft, clearDraft, currentDraft, isBlank, keepDraft } from "./draft.ts";
import { base, form, hasKeyboard, prompt } from "./elements.ts";
import { send, showOutgoing } from "./outgoing.ts";
import { offerPickers } from "./pickers.ts";
import { closeSuggestions, steerSuggestions, suggest } from "./suggestions.ts";

const LAST = `last ${base}`;

/** The text leaves the composer at once, so that what is typed next begins a new prompt. */
function submit(): void {
  const draft = currentDraft();
  closeSuggestions();
  if (isBlank(draft)) return;
  send(draft);
  clearDraft();
  sessionStorage.setItem(LAST, draft.text);
}

keepDraft();
showOutgoing();
acceptFiles();
offerPickers();
element("send", HTMLButtonElement).disabled = false;
if (hasKeyboard) prompt.focus();

prompt.addEventListener("input", suggest);
prompt.addEventListener("blur", closeSuggestions);

prompt.addEventListener("keydown", (event) => {
  if (event.isComposing) return;
  if (steerSuggestions(event)) {
    event.preventDefault();
  } else if (event.key === "Enter" && !event.shiftKey && hasKeyboard) {
    event.preventDefault();
    submit();
  } else if (event.key === "ArrowUp" && !prompt.value) {
    changeDraft({ text: sessionStorage.getItem(LAST) ?? "" });
  }
});

form.addEventListener("submit", (event) => {
  event.preventDefault();
  submit();
});
