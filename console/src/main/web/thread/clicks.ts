export function onClick(selector: string, listener: (clicked: HTMLElement, event: MouseEvent) => void): void {
  document.addEventListener("click", (event) => {
    const clicked = event.target instanceof Element ? event.target.closest<HTMLElement>(selector) : null;
    if (clicked) listener(clicked, event);
  });
}
