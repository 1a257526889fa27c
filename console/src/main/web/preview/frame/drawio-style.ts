// Turns draw.io's "rounded=1;fillColor=#fff" into what maxGraph takes, with draw.io's defaults.

export type Style = Record<string, string | number>;

const FONT = { fontFamily: "Helvetica, Arial, sans-serif", fontColor: "#000000", align: "center" };
const LINE = { ...FONT, verticalAlign: "middle", strokeColor: "#000000" };
const VERTEX = { ...LINE, shape: "rectangle", perimeter: "rectanglePerimeter", fillColor: "#ffffff", fontSize: 12 };
const EDGE = { ...LINE, isEdge: 1, shape: "connector", endArrow: "classic", labelBackgroundColor: "#ffffff" };
const TEXT = { fillColor: "none", strokeColor: "none", align: "left", verticalAlign: "top" };

const NAMED = new Map<string, Style>([
  ["text", TEXT],
  ["edgeLabel", { ...TEXT, labelBackgroundColor: "#ffffff", fontSize: 11 }],
  ["group", { fillColor: "none", strokeColor: "none", verticalAlign: "top" }],
  ["ellipse", { shape: "ellipse", perimeter: "ellipsePerimeter" }],
  ["rhombus", { shape: "rhombus", perimeter: "rhombusPerimeter" }],
  ["triangle", { shape: "triangle", perimeter: "trianglePerimeter" }],
  ["swimlane", { shape: "swimlane", fontStyle: 1, startSize: 23 }],
  ["line", { shape: "line", strokeWidth: 4, verticalAlign: "top", spacingTop: 8 }],
  ["label", { shape: "label", fontStyle: 1, align: "left", spacingLeft: 52, imageWidth: 42, imageHeight: 42 }],
  ["image", { shape: "image", verticalLabelPosition: "bottom", verticalAlign: "top" }],
]);

/** The outlines that arrows can attach to. A box stands in for draw.io's others. */
const PERIMETERS = /^(none|(ellipse|rhombus|triangle|hexagon|lifeline|orthogonal)Perimeter)$/;

export function readStyle(text: string, isEdge: boolean): Style {
  const style: Style = isEdge ? { ...EDGE, fontSize: 11 } : { ...VERTEX };
  // A semicolon ends an entry, so draw.io writes a picture's address without its ";base64".
  for (const entry of text.replaceAll(";base64,", ",").split(";")) {
    const [key = "", ...rest] = entry.trim().split("=");
    const value = rest.join("=");
    if (rest.length === 0) Object.assign(style, NAMED.get(key));
    else if (value === "default" && /(Background|fill|Fill)Color$/.test(key)) style[key] = "#ffffff";
    else if (value === "default" || value === "inherit" || value === "") continue;
    else if (key === "image") style.image = value.replace(/^(data:image\/[\w+.-]+),(?![<%])/, "$1;base64,");
    else style[key] = Number.isFinite(Number(value)) ? Number(value) : value.replace(/^light-dark\((#\w+),.*/, "$1");
  }
  if (!isEdge && !PERIMETERS.test(String(style.perimeter))) style.perimeter = "rectanglePerimeter";
  if (style.shape === "image") Object.assign(style, { fillColor: "none", strokeColor: "none" });
  if (style.shape === "waypoint") style.perimeter = "none";
  if (style.shape === "umlFrame") Object.assign(style, { align: "left", verticalAlign: "top" });
  if (style.shape === "umlLifeline") Object.assign(style, { verticalAlign: "top", spacingTop: 8 });
  return Object.fromEntries(Object.entries(style).filter(([, value]) => value !== "none"));
}
