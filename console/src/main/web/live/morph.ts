// Changes an element by the difference between two renderings of it. What the reader or a script did to it since, such
// as unfolding, typing or colouring, is in neither rendering, and so it stays.

/** The node on the page that each rendered node stands for. */
const shownOf = new WeakMap<Node, Node>();

function pair(rendered: Node, shown: Node) {
  shownOf.set(rendered, shown);
  for (let a = rendered.firstChild, b = shown.firstChild; a && b; a = a.nextSibling, b = b.nextSibling) pair(a, b);
}

/** The rendering of an element that came with the page, and that nothing has touched yet. */
export function adopt(shown: Element): Element {
  const rendered = shown.cloneNode(true) as Element;
  pair(rendered, shown);
  return rendered;
}

/** Makes the node to put on the page. */
export function instantiate<T extends Node>(rendered: T): T {
  const shown = document.importNode(rendered, true);
  pair(rendered, shown);
  return shown;
}

/** Puts the nodes in that order. One that is in order is not moved, since a move loses its focus and scrolling. */
export function arrange(parent: Node, nodes: Node[]): void {
  const wanted = new Set(nodes);
  let next = parent.firstChild;
  for (const node of nodes) {
    while (next && !wanted.has(next)) next = next.nextSibling;
    if (node === next) next = next.nextSibling;
    else parent.insertBefore(node, next);
  }
}

export function morph(before: Node, after: Node): void {
  const shown = shownOf.get(before);
  if (!shown) return;
  shownOf.set(after, shown);
  if (shown instanceof CharacterData) {
    morphText(shown, after.nodeValue ?? "");
  } else if (shown instanceof Element && before instanceof Element && after instanceof Element) {
    morphAttributes(shown, before, after);
    if (after.hasAttribute("data-keep")) return;
    if ([...before.childNodes].every((child) => isIntact(child, shown))) morphChildren(shown, before, after);
    else morphRewritten(shown, before, after);
  }
}

/** Setting the whole text would collapse a selection in it. */
function morphText(shown: CharacterData, text: string) {
  const old = shown.data;
  if (old === text) return;
  let same = 0;
  while (same < old.length && old[same] === text[same]) same++;
  shown.replaceData(same, old.length - same, text.slice(same));
}

function morphAttributes(shown: Element, before: Element, after: Element) {
  for (const { name } of before.attributes) if (!after.hasAttribute(name)) shown.removeAttribute(name);
  for (const { name, value } of after.attributes) {
    if (before.getAttribute(name) !== value) shown.setAttribute(name, value);
  }
}

function isIntact(rendered: Node, parent: Element): boolean {
  const shown = shownOf.get(rendered);
  return shown !== undefined && parent.contains(shown) && shown.nodeValue === rendered.nodeValue;
}

/** A script has replaced the children. They stay while the text is the same, or only grows. */
function morphRewritten(shown: Element, before: Element, after: Element) {
  if (before.innerHTML === after.innerHTML) return;
  const old = before.textContent;
  // A block of code ends with a line break, which moves on as its last line grows.
  const kept = old.endsWith("\n") && !after.textContent.startsWith(old) ? old.slice(0, -1) : old;
  if (after.childElementCount === 0 && shown.textContent === old && after.textContent.startsWith(kept)) {
    if (kept !== old) dropLastCharacter(shown);
    shown.append(after.textContent.slice(kept.length));
  } else {
    shown.replaceChildren(...[...after.childNodes].map(instantiate));
  }
}

function dropLastCharacter(shown: Element) {
  const texts = document.createTreeWalker(shown, NodeFilter.SHOW_TEXT);
  let last: Text | undefined;
  for (let text = texts.nextNode(); text instanceof Text; text = texts.nextNode()) if (text.length > 0) last = text;
  last?.deleteData(last.length - 1, 1);
}

/** Children are matched by id, and those without one by their order among their kind. */
function morphChildren(shown: Element, before: Element, after: Element) {
  const unmatched = new Map<string, Node[]>();
  for (const child of [...before.childNodes].reverse()) {
    const alike = unmatched.get(keyOf(child)) ?? [];
    alike.push(child);
    unmatched.set(keyOf(child), alike);
  }
  const children = [...after.childNodes].map((child) => {
    const old = unmatched.get(keyOf(child))?.pop();
    if (!old) return instantiate(child);
    morph(old, child);
    return childHolding(child, shown);
  });
  for (const old of [...unmatched.values()].flat()) shown.removeChild(childHolding(old, shown));
  arrange(shown, children);
}

/** A form with another action is another form: its button must not inherit a press that was meant for the old one. */
function keyOf(node: Node): string {
  if (!(node instanceof Element)) return node.nodeName;
  return `${node.nodeName}#${node.getAttribute("id")} ${node.getAttribute("action")}`;
}

/** The node on the page, or the element that a script has wrapped it in. */
function childHolding(rendered: Node, parent: Element): Node {
  let node = shownOf.get(rendered) ?? rendered;
  while (node.parentNode && node.parentNode !== parent) node = node.parentNode;
  return node;
}
