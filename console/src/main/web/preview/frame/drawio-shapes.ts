// The everyday shapes of draw.io that maxGraph lacks.
import {
  type AbstractCanvas2D,
  CylinderShape,
  EdgeMarkerRegistry,
  Perimeter,
  PerimeterRegistry,
  Point,
  RectangleShape,
  registerDefaultEdgeMarkers,
  registerDefaultShapes,
  Shape,
  ShapeRegistry,
  SwimlaneShape,
} from "@maxgraph/core";
import type { Style } from "./drawio-style.ts";

type Painter = (canvas: AbstractCanvas2D, width: number, height: number, style: Style) => void;

export const canDraw = {
  shape: (name: string) => Boolean(ShapeRegistry.get(name)),
  arrow: (name: string) => Boolean(EdgeMarkerRegistry.get(name)),
};

function trace(canvas: AbstractCanvas2D, coordinates: number[]) {
  canvas.begin();
  for (let at = 0; at < coordinates.length; at += 2) {
    canvas[at === 0 ? "moveTo" : "lineTo"](coordinates[at] ?? 0, coordinates[at + 1] ?? 0);
  }
}

function line(canvas: AbstractCanvas2D, ...coordinates: number[]) {
  trace(canvas, coordinates);
  canvas.stroke();
}

function polygon(canvas: AbstractCanvas2D, ...coordinates: number[]) {
  trace(canvas, coordinates);
  canvas.close();
  canvas.fillAndStroke();
}

/** How far a slanted side leans in. */
function slant(width: number, style: Style): number {
  return Math.min(width / 2, style.fixedSize ? Number(style.size ?? 20) : width * Number(style.size ?? 0.2));
}

const partialRectangle: Painter = (canvas, w, h, style) => {
  canvas.rect(0, 0, w, h);
  canvas.fill();
  const sides = { top: [0, 0, w, 0], right: [w, 0, w, h], bottom: [0, h, w, h], left: [0, 0, 0, h] };
  // A table's cells turn their sides off, because in draw.io the table draws its grid.
  const isTableCell = style.connectable === 0;
  for (const [side, ends] of Object.entries(sides)) if (isTableCell || style[side] !== 0) line(canvas, ...ends);
};

const PAINTERS: Record<string, Painter> = {
  partialRectangle,
  tableRow: partialRectangle,
  parallelogram(canvas, w, h, style) {
    polygon(canvas, 0, h, slant(w, style), 0, w, 0, w - slant(w, style), h);
  },
  trapezoid(canvas, w, h, style) {
    polygon(canvas, 0, h, slant(w, style), 0, w - slant(w, style), 0, w, h);
  },
  hexagon(canvas, w, h, style) {
    const tip = slant(w, style);
    polygon(canvas, 0, h / 2, tip, 0, w - tip, 0, w, h / 2, w - tip, h, tip, h);
  },
  step(canvas, w, h, style) {
    const tip = slant(w, style);
    polygon(canvas, 0, 0, w - tip, 0, w, h / 2, w - tip, h, 0, h, tip, h / 2);
  },
  process(canvas, w, h) {
    polygon(canvas, 0, 0, w, 0, w, h, 0, h);
    for (const x of [w * 0.1, w * 0.9]) line(canvas, x, 0, x, h);
  },
  note(canvas, w, h, style) {
    const fold = Math.min(w, h, Number(style.size ?? 30));
    polygon(canvas, 0, 0, w - fold, 0, w, fold, w, h, 0, h);
    line(canvas, w - fold, 0, w - fold, fold, w, fold);
  },
  document(canvas, w, h) {
    trace(canvas, [0, 0, w, 0, w, h * 0.85]);
    canvas.curveTo(w * 0.6, h * 0.45, w * 0.4, h * 1.25, 0, h * 0.85);
    canvas.close();
    canvas.fillAndStroke();
  },
  umlActor(canvas, w, h) {
    canvas.ellipse(w / 4, 0, w / 2, h / 4);
    canvas.fillAndStroke();
    line(canvas, w / 2, h / 4, w / 2, h * 0.67);
    line(canvas, 0, h / 3, w, h / 3);
    line(canvas, 0, h, w / 2, h * 0.67, w, h);
  },
  waypoint(canvas, w, h, style) {
    canvas.setFillColor(String(style.strokeColor ?? "none"));
    canvas.ellipse(w / 2 - 3, h / 2 - 3, 6, 6);
    canvas.fill();
  },
  umlLifeline(canvas, w, h, style) {
    const head = Number(style.size ?? 40);
    polygon(canvas, 0, 0, w, 0, w, head, 0, head);
    canvas.setDashed(true, false);
    line(canvas, w / 2, head, w / 2, h);
  },
};

// maxGraph's own come first, so that they do not replace any of these later.
registerDefaultShapes();
registerDefaultEdgeMarkers();
ShapeRegistry.add("rect", RectangleShape);
ShapeRegistry.add("cylinder3", CylinderShape);
ShapeRegistry.add("table", SwimlaneShape);
for (const [name, paint] of Object.entries(PAINTERS)) {
  ShapeRegistry.add(
    name,
    class extends Shape {
      override paintVertexShape(canvas: AbstractCanvas2D, x: number, y: number, width: number, height: number) {
        canvas.translate(x, y);
        paint(canvas, width, height, this.style as Style);
      }
    },
  );
}
PerimeterRegistry.add("orthogonalPerimeter", (box, state, next) =>
  Perimeter.RectanglePerimeter(box, state, next, true),
);
PerimeterRegistry.add(
  "lifelinePerimeter",
  (box, _state, next) => new Point(box.getCenterX(), Math.min(Math.max(next.y, box.y), box.y + box.height)),
);
