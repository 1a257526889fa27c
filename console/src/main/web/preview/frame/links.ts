import { isAbsolute, resolvePath, unescapeAddress } from "../paths.ts";

const targets = new WeakMap<Element, { path: string | null; anchor: string }>();

/** A link may lead to a heading, to a file of the project, or to another site in a new tab. Any other becomes text. */
export function confineLinks(root: ParentNode, documentPath: string): void {
  for (const link of root.querySelectorAll("a")) {
    const address = (link.getAttribute("href") ?? link.getAttribute("xlink:href"))?.trim();
    for (const name of ["href", "xlink:href", "target", "ping", "download"]) link.removeAttribute(name);
    if (address === undefined) continue;
    if (isAbsolute(address)) {
      const url = URL.parse(address, location.href);
      if (!url || !/^(https?|mailto):$/.test(url.protocol) || url.origin === location.origin) continue;
      link.setAttribute("href", url.href);
      link.setAttribute("target", "_blank");
      link.setAttribute("rel", "noopener noreferrer");
    } else {
      const [file = "", anchor = ""] = address.split("#");
      const name = unescapeAddress(file.replace(/\?.*/, ""));
      const path = name === "" ? documentPath : resolvePath(documentPath, name);
      if (!path) continue;
      link.setAttribute("href", "#");
      targets.set(link, { path: path === documentPath ? null : path, anchor: unescapeAddress(anchor) });
    }
  }
}

export function followLinks(open: (path: string, anchor: string) => void): void {
  addEventListener("click", (event) => {
    const link = event.target instanceof Element ? event.target.closest("a") : null;
    const target = link && targets.get(link);
    if (!target) return;
    event.preventDefault();
    if (target.path === null) scrollToAnchor(target.anchor);
    else open(target.path, target.anchor);
  });
}

/** Unlike scrollIntoView, it leaves the page around the frame where it is. */
export function scrollToAnchor(anchor: string): void {
  const found =
    document.getElementById(anchor) ??
    document.getElementsByName(anchor)[0] ??
    document.getElementById(anchor.toLowerCase());
  if (found || anchor === "") scrollBy(0, (found ?? document.body).getBoundingClientRect().top);
}
