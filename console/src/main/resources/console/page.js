// @ts-check
// What every page shares: calls to the daemon, forms that post without leaving, and the toast.

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function element(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`No #${id}`);
  return found;
}

const PAGE_KEY = "X-Page-Key";
let toastTimer = 0;

/** @param {unknown} failure */
export function report(failure) {
  const toast = element("toast", HTMLElement);
  toast.textContent = failure instanceof Refusal ? failure.message : "The daemon does not answer.";
  toast.hidden = false;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (toast.hidden = true), 6000);
}

export class Refusal extends Error {}

/**
 * Gets, or posts if there are fields. Anything but a success throws.
 * @param {string} url
 * @param {URLSearchParams} [fields]
 */
export async function call(url, fields) {
  const response = await fetch(url, {
    method: fields ? "POST" : "GET",
    body: fields,
    headers: { [PAGE_KEY]: localStorage.getItem(PAGE_KEY) ?? "" },
    signal: AbortSignal.timeout(30_000),
  });
  const issued = response.headers.get(PAGE_KEY);
  if (issued) localStorage.setItem(PAGE_KEY, issued);
  if (response.status === 401) location.assign("/login");
  if (response.status === 413) throw new Refusal("That is too long to send.");
  if (!response.ok) throw new Refusal((await response.json()).message);
  return response;
}

/** Tells the live part of the page to look again now. */
export function changed() {
  document.dispatchEvent(new Event("changed"));
}

document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (!(form instanceof HTMLFormElement) || form.method !== "post") return;
  event.preventDefault();
  if (form.dataset.confirm && !confirm(form.dataset.confirm)) return;
  const fields = new URLSearchParams();
  new FormData(form, event.submitter).forEach((value, name) => fields.append(name, String(value)));
  try {
    const next = (await call(form.action, fields)).headers.get("Location") ?? form.dataset.then;
    if (next) location.assign(next);
  } catch (failure) {
    report(failure);
  }
  changed();
});
