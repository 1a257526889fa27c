import { explain } from "../page/calls.ts";
import { emit } from "../page/events.ts";
import { say } from "../page/language.ts";
import { type Format, type FrameWindow, formatOf } from "./document.ts";
import { create, notice } from "./elements.ts";
import { listing } from "./listing.ts";
import { ProjectReader } from "./reader.ts";

const previews = new WeakMap<HTMLElement, Preview>();
let followedLink = { path: "", anchor: "" };

/** Shows a file of the project. Called again for the same file, it changes nothing unless the file has changed. */
export function showPreview(target: HTMLElement, base: string, path: string): Promise<void> {
  let preview = previews.get(target);
  if (preview?.path !== path || !target.contains(preview.element)) {
    preview = new Preview(base, path);
    previews.set(target, preview);
    target.replaceChildren(preview.element);
  }
  return preview.refresh();
}

class Preview {
  readonly path: string;
  readonly element: HTMLElement;
  readonly #base: string;
  readonly #body = create("div", "preview-body");
  readonly #trouble = notice("");
  #reader: ProjectReader | null = null;
  #updating = Promise.resolve();

  constructor(base: string, path: string) {
    this.#base = base;
    this.path = path;
    this.element = create("div", "preview", create("h3", "", path), this.#trouble, this.#body);
  }

  /** One update at a time, so that an older answer never replaces a newer one. */
  refresh(): Promise<void> {
    this.#updating = this.#updating.then(async () => {
      try {
        await this.#update();
        this.#trouble.textContent = "";
      } catch (failure) {
        this.#trouble.textContent = explain(failure);
      }
    });
    return this.#updating;
  }

  async #update() {
    if (this.#reader && !(await this.#reader.isOutdated())) return;
    const reader = new ProjectReader(this.#base);
    const file = await reader.read(this.path);
    if (file.kind === "unreadable") {
      this.#replace([create("p", "empty", file.reason)]);
    } else if (file.kind === "image") {
      this.#replace([await this.#image(`${reader.address(this.path)}&${new URLSearchParams({ v: file.version })}`)]);
    } else {
      const format = file.text.trim() === "" ? null : formatOf(this.path, file.text);
      if (format) await this.#showDocument(format, file.text, reader);
      else this.#replace(await listing(file.text, this.path));
    }
    this.#reader = reader;
  }

  #replace(content: HTMLElement[]) {
    const { scrollLeft, scrollTop } = this.#body;
    this.#body.tabIndex = 0;
    this.#body.replaceChildren(...content);
    this.#body.scrollTo(scrollLeft, scrollTop);
  }

  async #image(address: string): Promise<HTMLElement> {
    const image = Object.assign(new Image(), { src: address, alt: this.path });
    const damaged = say(`${this.path} is a damaged image.`, `${this.path} est une image endommagée.`);
    return image.decode().then(
      () => image,
      () => create("p", "empty", damaged),
    );
  }

  async #showDocument(format: Format, text: string, reader: ProjectReader) {
    const frame = this.#body.querySelector("iframe") ?? (await this.#openFrame());
    const show = (frame.contentWindow as FrameWindow | null)?.showDocument;
    if (!show) {
      frame.remove();
      throw new Error("The frame did not load");
    }
    const anchor = followedLink.path === this.path ? followedLink.anchor : "";
    followedLink = { path: "", anchor: "" };
    show({ format, path: this.path, text, anchor, read: (path) => reader.read(path), open: followLink });
  }

  /** The frame keeps a document's styles off the page, and has a policy under which nothing can be fetched. */
  #openFrame(): Promise<HTMLIFrameElement> {
    const frame = Object.assign(create("iframe", ""), { src: "/ui/preview", title: this.path });
    this.#body.removeAttribute("tabindex");
    this.#body.replaceChildren(frame);
    return new Promise((resolve) => {
      frame.addEventListener("load", () => resolve(frame));
      if (!frame.isConnected) resolve(frame);
    });
  }
}

function followLink(path: string, anchor: string) {
  followedLink = { path, anchor };
  emit("open-file", { path });
}
