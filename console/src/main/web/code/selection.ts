type Point = [node: Node, offset: number];

function charactersBefore(root: Node, point: Point): number {
  const range = new Range();
  range.setStart(root, 0);
  range.setEnd(...point);
  return range.toString().length;
}

function pointAfter(root: Node, characters: number): Point {
  const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  let left = characters;
  for (let text = texts.nextNode(); text instanceof Text; text = texts.nextNode()) {
    if (left <= text.length) return [text, left];
    left -= text.length;
  }
  return [root, root.childNodes.length];
}

/** Finds the point again once the root's nodes have been replaced. */
function remember(root: Node, point: Point): () => Point {
  if (!root.contains(point[0])) return () => point;
  const characters = charactersBefore(root, point);
  return () => pointAfter(root, characters);
}

/** Runs a change that replaces the root's nodes but not its text, and selects the same characters afterwards. */
export function keepingSelection(root: Node, change: () => void): void {
  const selection = getSelection();
  const { anchorNode, focusNode } = selection ?? {};
  if (!selection || !anchorNode || !focusNode || !(root.contains(anchorNode) || root.contains(focusNode))) {
    change();
    return;
  }
  const anchor = remember(root, [anchorNode, selection.anchorOffset]);
  const focus = remember(root, [focusNode, selection.focusOffset]);
  change();
  selection.setBaseAndExtent(...anchor(), ...focus());
}
