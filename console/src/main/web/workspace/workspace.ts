import { call } from "../page/calls.ts";
import { element } from "../page/dom.ts";
import { report } from "../page/toast.ts";

const panel = element("workspace", HTMLElement);
const opener = element("show-files", HTMLButtonElement);
const closer = element("hide-files", HTMLButtonElement);

async function fill(target: HTMLElement | null, url: string | undefined) {
  try {
    if (target && url) target.innerHTML = await (await call(url)).text();
  } catch (failure) {
    report(failure);
  }
}

function setOpen(open: boolean) {
  panel.hidden = !open;
  opener.ariaExpanded = String(open);
  (open ? closer : opener).focus();
  const tree = element("tree", HTMLElement);
  if (open) fill(tree, tree.dataset.folder);
}

opener.addEventListener("click", () => setOpen(Boolean(panel.hidden)));
closer.addEventListener("click", () => setOpen(false));
panel.addEventListener("keydown", (event) => {
  if (event.key === "Escape") setOpen(false);
});

panel.addEventListener("click", ({ target }) => {
  if (target instanceof HTMLElement && target.dataset.preview) {
    panel.querySelector("[aria-current]")?.removeAttribute("aria-current");
    target.ariaCurrent = "true";
    fill(element("preview", HTMLElement), target.dataset.preview);
  }
});

// "toggle" does not bubble.
panel.addEventListener(
  "toggle",
  ({ target }) => {
    const list = target instanceof HTMLDetailsElement && target.open ? target.querySelector("ul") : null;
    fill(list, list?.dataset.folder);
  },
  { capture: true },
);
