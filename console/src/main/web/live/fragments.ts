// The page's fragments: the children of each element with `data-fragments`. The server's `Patches` says how they change.
import { adopt, arrange, instantiate, morph } from "./morph.ts";

export interface Patch {
  version: string;
  whole: boolean;
  put: Put[];
  remove: string[];
}

interface Put {
  id: string;
  parent: string;
  after: string;
  keep: number;
  html?: string;
}

interface Fragment {
  shown: Element;
  rendered: Element;
  html: string;
  parent: string;
  after: string;
}

const fragments = new Map<string, Fragment>();
/** The containers whose children must not move for now, each with those that are to go afterwards. */
const held = new Map<string, Element[]>();

// As the module loads, before other scripts decorate what the server rendered.
for (const container of document.querySelectorAll("[data-fragments]")) {
  let after = "";
  for (const shown of container.querySelectorAll(":scope > [id]")) {
    const id = shown.getAttribute("id") ?? "";
    fragments.set(id, { shown, rendered: adopt(shown), html: "", parent: container.id, after });
    after = id;
  }
}

export function applyPatch(patch: Patch): void {
  const put = new Set(patch.put.map(({ id }) => id));
  for (const id of patch.whole ? [...fragments.keys()].filter((id) => !put.has(id)) : patch.remove) remove(id);
  const disordered = new Set<string>();
  for (const change of patch.put) {
    const old = fragments.get(change.id);
    const fragment = update(old, change);
    fragments.set(change.id, fragment);
    if (old?.shown !== fragment.shown || old.parent !== change.parent || old.after !== change.after) {
      disordered.add(change.parent);
    }
  }
  for (const parent of disordered) layOut(parent);
}

/** Until it is released, the container's fragments change in place, and none comes, goes or moves. */
export function holdOrder(container: Element, hold: boolean): void {
  const leaving = held.get(container.id);
  if (hold) {
    held.set(container.id, leaving ?? []);
  } else if (leaving) {
    held.delete(container.id);
    for (const shown of leaving) shown.remove();
    layOut(container.id);
  }
}

function remove(id: string) {
  const fragment = fragments.get(id);
  if (!fragment) return;
  fragments.delete(id);
  const leaving = held.get(fragment.parent);
  if (leaving) leaving.push(fragment.shown);
  else fragment.shown.remove();
}

function update(old: Fragment | undefined, { id, parent, after, keep, html: tail }: Put): Fragment {
  if (old && tail === undefined) return { ...old, parent, after };
  const html = (old?.html.slice(0, keep) ?? "") + tail;
  const template = document.createElement("template");
  template.innerHTML = html;
  const rendered = template.content.firstElementChild;
  if (!rendered) throw new Error(`No element for #${id}`);
  if (old?.rendered.nodeName === rendered.nodeName) {
    morph(old.rendered, rendered);
    return { shown: old.shown, rendered, html, parent, after };
  }
  remove(id);
  return { shown: instantiate(rendered), rendered, html, parent, after };
}

function layOut(parent: string) {
  const container = document.getElementById(parent);
  if (!container || held.has(parent)) return;
  const following = new Map<string, [string, Element]>();
  for (const [id, fragment] of fragments) {
    if (fragment.parent === parent) following.set(fragment.after, [id, fragment.shown]);
  }
  const children: Element[] = [];
  for (let next = following.get(""); next; next = following.get(next[0])) children.push(next[1]);
  arrange(container, children);
}
