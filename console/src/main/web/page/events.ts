// How the parts of a page tell each other of a change, without loading each other.

interface Events {
  /** The path is relative to the project. */
  "open-file": { path: string; line?: number };
  "files-changed": null;
  "live-updated": null;
  "prompt-sent": null;
  "form-posted": HTMLFormElement;
  changed: null;
}

export function emit<Name extends keyof Events>(name: Name, detail: Events[Name]): void {
  document.dispatchEvent(new CustomEvent(name, { detail }));
}

export function on<Name extends keyof Events>(name: Name, listener: (detail: Events[Name]) => void): void {
  document.addEventListener(name, (event) => listener((event as CustomEvent<Events[Name]>).detail));
}
