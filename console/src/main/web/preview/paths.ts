/** The project path that a document means by that target, or null if it lies outside. "/" is the project's top. */
export function resolvePath(document: string, target: string): string | null {
  const names = target.startsWith("/") ? [] : document.split("/").slice(0, -1);
  for (const name of target.split(/[/\\]/)) {
    if (name === "..") {
      if (names.pop() === undefined) return null;
    } else if (name !== "" && name !== ".") {
      names.push(name);
    }
  }
  return names.join("/");
}

/** Whether an address names a scheme or a host, rather than a file. */
export function isAbsolute(address: string): boolean {
  return /^([a-z][a-z\d+.-]*:|\/\/)/i.test(address);
}

/** A "%" that starts no escape is part of the name. */
export function unescapeAddress(address: string): string {
  try {
    return decodeURIComponent(address);
  } catch {
    return address;
  }
}
