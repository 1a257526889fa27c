const STEP_PX = 24;

/**
 * Lets a handle set a pane's width, by pointer or arrow keys, and remembers it. The pane's CSS bounds the width, which
 * it reads from `--ID-width`.
 */
export function makeResizable(pane: HTMLElement, handle: HTMLElement, edge: "left" | "right"): void {
  const name = `${pane.id}-width`;
  const direction = edge === "right" ? 1 : -1;
  const apply = (width: number) => pane.style.setProperty(`--${name}`, `${width}px`);
  const resize = (width: number) => {
    apply(width);
    localStorage.setItem(name, String(pane.offsetWidth));
  };

  const remembered = Number(localStorage.getItem(name));
  if (remembered > 0) apply(remembered);
  new ResizeObserver(() => {
    handle.ariaValueNow = String(Math.round((100 * pane.offsetWidth) / (pane.parentElement?.offsetWidth || 1)));
  }).observe(pane);

  let start = { x: 0, width: 0 };
  handle.addEventListener("pointerdown", (event) => {
    event.preventDefault();
    start = { x: event.clientX, width: pane.offsetWidth };
    handle.setPointerCapture(event.pointerId);
  });
  handle.addEventListener("pointermove", (event) => {
    if (handle.hasPointerCapture(event.pointerId)) resize(start.width + direction * (event.clientX - start.x));
  });
  handle.addEventListener("keydown", (event) => {
    const step = { ArrowLeft: -STEP_PX, ArrowRight: STEP_PX }[event.key];
    if (!step) return;
    event.preventDefault();
    resize(pane.offsetWidth + direction * step);
  });
}
