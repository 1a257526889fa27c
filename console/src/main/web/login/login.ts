import "../page/forms.ts";
import { element } from "../page/dom.ts";

function signInFromLink() {
  const code = location.hash.slice(1);
  if (!code.startsWith("once_")) return;
  history.replaceState(null, "", location.pathname + location.search);
  const token = element("token", HTMLInputElement);
  token.value = code;
  element("login", HTMLFormElement).requestSubmit();
  token.value = "";
}

addEventListener("hashchange", signInFromLink);
signInFromLink();
