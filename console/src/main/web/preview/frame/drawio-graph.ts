// Draws one page's cells. They are read here because maxGraph's own reader builds whatever classes a file names.
import { Cell, type CellStyle, Geometry, Graph, Point } from "@maxgraph/core";
import { say } from "../../page/language.ts";
import type { ProjectDocument } from "../document.ts";
import { create } from "../elements.ts";
import { canDraw } from "./drawio-shapes.ts";
import { readStyle, type Style } from "./drawio-style.ts";
import { loadPicture } from "./pictures.ts";
import { sanitize } from "./sanitize.ts";

const MAX_CELLS = 5000;
const MAX_NAMED = 10;
const MARGIN = 12;
/** It has no fill, since the shape that it stands for may be a frame around others. */
const PLACEHOLDER = { shape: "rectangle", dashed: 1, strokeColor: "#666666", fillColor: "none", fontColor: "#000000" };

/** The drawing, null if the page is blank, and a sentence for each thing that it leaves out. */
export async function drawModel(
  model: Element,
  source: ProjectDocument,
): Promise<{ svg: SVGElement | null; omissions: string[] }> {
  const nodes = [...model.querySelectorAll("mxCell")];
  if (nodes.length > MAX_CELLS) {
    throw new Error(say(`It has over ${MAX_CELLS} cells.`, `Elle a plus de ${MAX_CELLS} cellules.`));
  }
  const omissions = new Set<string>();
  const unknown = new Set<string>();
  const absentPictures = new Set<string>();
  const cells = new Map<Element, Cell>();
  for (const node of nodes) {
    const style = readStyle(node.getAttribute("style") ?? "", node.getAttribute("edge") === "1");
    for (const name of replaceUnknown(style)) unknown.add(name);
    if (style.image) {
      const picture = await loadPicture(String(style.image), source);
      if ("reason" in picture) absentPictures.add(String(style.image));
      Object.assign(style, "data" in picture ? { image: picture.data } : { ...PLACEHOLDER, image: "" });
    }
    cells.set(node, await readCell(node, style, source));
  }
  const { root, strays } = connect(cells);
  if (absentPictures.size > 0) {
    const names = listed(absentPictures);
    omissions.add(
      say(
        `These pictures cannot be read from the project, and are drawn as plain boxes: ${names}.`,
        `Ces images ne peuvent pas être lues dans le projet et sont dessinées en simples cadres : ${names}.`,
      ),
    );
  }
  if (unknown.size > 0) {
    const names = listed(unknown);
    omissions.add(
      say(
        `These shapes are not available, and are drawn as plain boxes or lines: ${names}.`,
        `Ces formes ne sont pas disponibles et sont dessinées en simples cadres ou traits : ${names}.`,
      ),
    );
  }
  const { svg, undrawn } = paint(root);
  const lost = listed([...strays, ...undrawn].map((cell) => String(cell.id)));
  if (lost) {
    omissions.add(
      say(
        `These cells lack a parent, a place or an end, and are not drawn: ${lost}.`,
        `Ces cellules n’ont pas de parent, de position ou d’extrémité et ne sont pas dessinées : ${lost}.`,
      ),
    );
  }
  if (!svg) omissions.add(say("This page is blank.", "Cette page est vide."));
  return { svg, omissions: [...omissions] };
}

function listed(names: Iterable<string>): string {
  const all = [...names];
  return all.slice(0, MAX_NAMED).join(", ") + (all.length > MAX_NAMED ? ` (+${all.length - MAX_NAMED})` : "");
}

function replaceUnknown(style: Style): string[] {
  const names: string[] = [];
  if (!canDraw.shape(String(style.shape))) {
    names.push(String(style.resIcon ?? style.shape));
    Object.assign(style, style.isEdge ? { shape: "connector" } : PLACEHOLDER);
  }
  for (const end of ["startArrow", "endArrow"]) {
    if (style[end] && !canDraw.arrow(String(style[end]))) names.push(String(style[end]));
  }
  return names;
}

/** A cell with properties of its own is wrapped in an element that holds them, with its id and label. */
function holderOf(node: Element): Element {
  return node.parentElement && node.parentElement.tagName !== "root" ? node.parentElement : node;
}

async function readCell(node: Element, style: Style, source: ProjectDocument): Promise<Cell> {
  const holder = holderOf(node);
  let text = holder.getAttribute("label") ?? node.getAttribute("value") ?? "";
  if (holder.getAttribute("placeholders") === "1") {
    text = text.replace(/%([\w-]+)%/g, (whole, name) => holder.getAttribute(name) ?? whole);
  }
  const label = create("div", "");
  label.append(style.html && /[<&]/.test(text) ? await sanitize(text, source, { keepsStyles: true }) : text);
  const cell = new Cell(label.innerHTML.replaceAll("\n", "<br>"), readGeometry(node), style as CellStyle);
  cell.id = holder.getAttribute("id") ?? node.getAttribute("id");
  cell.vertex = node.getAttribute("vertex") === "1";
  cell.edge = node.getAttribute("edge") === "1";
  cell.visible = node.getAttribute("visible") !== "0";
  cell.collapsed = node.getAttribute("collapsed") === "1";
  return cell;
}

function readGeometry(node: Element): Geometry | null {
  const box = node.querySelector("mxGeometry");
  if (!box) return node.getAttribute("edge") === "1" ? Object.assign(new Geometry(), { relative: true }) : null;
  const number = (element: Element, name: string) => Number(element.getAttribute(name)) || 0;
  const point = (element: Element) => new Point(number(element, "x"), number(element, "y"));
  const geometry = new Geometry(number(box, "x"), number(box, "y"), number(box, "width"), number(box, "height"));
  geometry.relative = box.getAttribute("relative") === "1";
  geometry.points = [...box.querySelectorAll("Array > mxPoint")].map(point);
  for (const role of ["sourcePoint", "targetPoint", "offset"] as const) {
    const element = box.querySelector(`mxPoint[as="${role}"]`);
    if (element) geometry[role] = point(element);
  }
  return geometry;
}

/** Builds the tree from its top, so that cells that are each other's parents are merely left over. */
function connect(cells: Map<Element, Cell>): { root: Cell; strays: Cell[] } {
  const children = new Map<string | null, Cell[]>();
  for (const [node, cell] of cells) {
    const parent = node.getAttribute("parent");
    children.set(parent, [...(children.get(parent) ?? []), cell]);
  }
  const root = new Cell();
  const placed = new Set([root]);
  for (const parent of placed) {
    for (const child of children.get(parent.id) ?? []) {
      parent.insert(child);
      placed.add(child);
    }
    children.delete(parent.id);
  }
  const byId = new Map([...placed].filter((cell) => cell.id !== null).map((cell) => [cell.id, cell]));
  for (const [node, cell] of cells) {
    if (!placed.has(cell)) continue;
    byId.get(node.getAttribute("source"))?.insertEdge(cell, true);
    byId.get(node.getAttribute("target"))?.insertEdge(cell, false);
  }
  return { root, strays: [...cells.values()].filter((cell) => !placed.has(cell)) };
}

function paint(root: Cell): { svg: SVGElement | null; undrawn: Cell[] } {
  const stage = document.body.appendChild(create("div", "sheet stage"));
  const graph = new Graph(stage, undefined, []);
  try {
    graph.setEnabled(false);
    graph.setHtmlLabels(true);
    graph.options.foldingEnabled = false;
    graph.getStylesheet().putDefaultVertexStyle({});
    graph.getStylesheet().putDefaultEdgeStyle({});
    graph.getDataModel().setRoot(root);
    const undrawn = root.filterDescendants((cell) => isShown(cell) && !isDrawn(graph, cell));
    // A label cannot be placed at a negative position, so the drawing is moved to the origin.
    const { x, y } = graph.getGraphBounds();
    graph.getView().setTranslate(MARGIN - x, MARGIN - y);
    const { width, height } = graph.getGraphBounds();
    const svg = stage.querySelector("svg")?.cloneNode(true);
    if (!(svg instanceof SVGElement) || width + height === 0) return { svg: null, undrawn };
    svg.setAttribute("viewBox", [0, 0, width + 2 * MARGIN, height + 2 * MARGIN].join(" "));
    svg.setAttribute("style", `width: ${width + 2 * MARGIN}px`);
    return { svg, undrawn };
  } finally {
    graph.destroy();
    stage.remove();
  }
}

/** Neither it nor an end of it is on a hidden layer or in a folded container. */
function isShown(cell: Cell | null): boolean {
  if (!cell) return true;
  if (!cell.visible || cell.parent?.collapsed) return false;
  return isShown(cell.parent) && [cell.source, cell.target].every((end) => end?.edge || isShown(end));
}

function isDrawn(graph: Graph, cell: Cell): boolean {
  return !(cell.vertex || cell.edge) || (cell.geometry !== null && graph.getView().getState(cell) !== null);
}
