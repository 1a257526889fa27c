// @ts-check
import { element } from "./page.js";

function useLink() {
  const code = location.hash.slice(1);
  if (!code) return;
  history.replaceState(null, "", "/login");
  const token = element("token", HTMLInputElement);
  token.value = code;
  element("login", HTMLFormElement).requestSubmit();
  token.value = "";
}

addEventListener("hashchange", useLink);
useLink();
