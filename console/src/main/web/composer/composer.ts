import { call } from "../page/calls.ts";
import { element } from "../page/dom.ts";
import { emit } from "../page/events.ts";
import { report } from "../page/toast.ts";
import { steer, suggest } from "./suggestions.ts";

const form = element("composer", HTMLFormElement);
const prompt = element("prompt", HTMLTextAreaElement);
const hasKeyboard = matchMedia("(pointer: fine)").matches;

// The draft and its key outlive a reload. Sending the same draft again, when the response was lost, runs it once.
const DRAFT = `draft ${location.pathname}`;
const KEY = `key ${location.pathname}`;
const LAST = `last ${location.pathname}`;

function edited() {
  sessionStorage.setItem(DRAFT, prompt.value);
  sessionStorage.setItem(KEY, crypto.getRandomValues(new Uint32Array(4)).join("-"));
  fit();
}

function fit() {
  prompt.style.height = "auto";
  prompt.style.height = `${prompt.scrollHeight}px`;
}

async function send() {
  const text = prompt.value;
  if (!text.trim()) return;
  try {
    await call(form.action, new URLSearchParams({ prompt: text, key: sessionStorage.getItem(KEY) ?? "" }));
    sessionStorage.setItem(LAST, text);
    if (prompt.value === text) prompt.value = "";
    edited();
    const thread = element("thread", HTMLElement);
    thread.scrollTop = thread.scrollHeight;
  } catch (failure) {
    report(failure);
  }
  emit("changed", null);
}

// Someone quick may have typed before this script came.
if (prompt.value && prompt.value !== sessionStorage.getItem(DRAFT)) edited();
prompt.value = sessionStorage.getItem(DRAFT) ?? "";
fit();
element("send", HTMLButtonElement).disabled = false;
if (hasKeyboard) prompt.focus();

prompt.addEventListener("input", () => {
  edited();
  suggest(prompt, form.dataset.base ?? "");
});

prompt.addEventListener("keydown", (event) => {
  if (event.isComposing) return;
  if (steer(event.key)) {
    event.preventDefault();
  } else if (event.key === "Enter" && !event.shiftKey && hasKeyboard) {
    event.preventDefault();
    send();
  } else if (event.key === "ArrowUp" && !prompt.value) {
    prompt.value = sessionStorage.getItem(LAST) ?? "";
    edited();
  }
});

form.addEventListener("submit", (event) => {
  event.preventDefault();
  send();
});
